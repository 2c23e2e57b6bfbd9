package org.apache.storm.topology.base;

import java.util.Map;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IStatefulBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/** A stateful bolt that has only {@code initState} and {@code execute} to write. */
public abstract class BaseStatefulBolt<T extends State> implements IStatefulBolt<T> {
    private static final long serialVersionUID = 2655269652041651002L;

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {}

    @Override
    public void cleanup() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return null;
    }

    @Override
    public void preCommit(long txid) {}

    @Override
    public void prePrepare(long txid) {}

    @Override
    public void preRollback() {}
}
