package org.apache.storm.topology;

import io.gale.state.checkpoint.WindowKeeper;
import io.gale.state.window.StatefulWindows;
import io.gale.window.bolt.LateTuple;
import java.util.Map;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs a stateful windowed bolt as a stateful one. {@link TopologyBuilder} applies it. */
public class StatefulWindowedBoltExecutor<T extends State> implements IStatefulBolt<T>, WindowKeeper {
    private static final long serialVersionUID = -1384500902481690383L;

    private final IStatefulWindowedBolt<T> statefulWindowedBolt;
    private transient StatefulWindows windows;

    public StatefulWindowedBoltExecutor(IStatefulWindowedBolt<T> bolt) {
        statefulWindowedBolt = bolt;
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        windows = new StatefulWindows(statefulWindowedBolt, topoConf, context, collector);
        statefulWindowedBolt.prepare(topoConf, context, windows.collector());
    }

    @Override
    public void initState(T state) {
        statefulWindowedBolt.initState(state);
    }

    @Override
    public void restoreWindows(KeyValueState<String, String> state) {
        windows.restore(state);
    }

    @Override
    public void execute(Tuple input) {
        windows.add(input);
    }

    @Override
    public void prePrepare(long txid) {
        statefulWindowedBolt.prePrepare(txid);
        windows.save();
    }

    @Override
    public void preCommit(long txid) {
        statefulWindowedBolt.preCommit(txid);
        windows.commit();
    }

    @Override
    public void preRollback() {
        statefulWindowedBolt.preRollback();
    }

    @Override
    public void cleanup() {
        statefulWindowedBolt.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        LateTuple.declareStream(statefulWindowedBolt, declarer);
        statefulWindowedBolt.declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return statefulWindowedBolt.getComponentConfiguration();
    }
}
