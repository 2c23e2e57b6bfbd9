package org.apache.storm.topology;

import io.gale.state.checkpoint.CheckpointStream;
import io.gale.state.checkpoint.StatelessTask;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs a bolt without state in a topology that has some, and passes checkpoints on. {@link TopologyBuilder} applies it. */
public class CheckpointTupleForwarder implements IRichBolt {
    private static final long serialVersionUID = -2979117311961170753L;

    private final IRichBolt bolt;
    private transient StatelessTask task;

    public CheckpointTupleForwarder(IRichBolt bolt) {
        this.bolt = bolt;
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        task = new StatelessTask(context, collector);
        bolt.prepare(topoConf, context, task.collector());
    }

    @Override
    public void execute(Tuple input) {
        if (CheckpointStream.carries(input)) {
            task.checkpoint(input);
        } else {
            bolt.execute(input);
        }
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
