package org.apache.storm.topology;

import io.gale.state.checkpoint.CheckpointStream;
import io.gale.state.checkpoint.StatefulTask;
import java.util.Map;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs a stateful bolt as a rich one. {@link TopologyBuilder} applies it. */
public class StatefulBoltExecutor<T extends State> implements IRichBolt {
    private static final long serialVersionUID = -6445631638896947452L;

    private final IStatefulBolt<T> bolt;
    private transient StatefulTask<T> task;

    public StatefulBoltExecutor(IStatefulBolt<T> bolt) {
        this.bolt = bolt;
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        task = new StatefulTask<>(bolt, topoConf, context, collector);
        bolt.prepare(topoConf, context, task.collector());
    }

    @Override
    public void execute(Tuple input) {
        task.execute(input);
    }

    @Override
    public void cleanup() {
        bolt.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        bolt.declareOutputFields(declarer);
        CheckpointStream.declare(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return bolt.getComponentConfiguration();
    }
}
