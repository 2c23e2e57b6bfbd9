package org.apache.storm.spout;

import io.gale.state.checkpoint.CheckpointStream;
import io.gale.state.checkpoint.Coordinator;
import io.gale.task.Wakeable;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Tuple;

/** Starts the checkpoints of a topology with state. {@code TopologyBuilder} adds it. */
public class CheckpointSpout extends BaseRichSpout {
    /** The stream that checkpoints travel on. */
    public static final String CHECKPOINT_STREAM_ID = CheckpointStream.ID;

    /** This spout's component id. */
    public static final String CHECKPOINT_COMPONENT_ID = CheckpointStream.SPOUT;

    private static final long serialVersionUID = -68497466279128071L;

    private transient SpoutOutputCollector output;
    private transient Coordinator coordinator;

    /** Whether a tuple belongs to a checkpoint. Task hooks see such tuples; bolts do not. */
    public static boolean isCheckpoint(Tuple input) {
        return CheckpointStream.carries(input);
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        output = collector;
        coordinator = new Coordinator(conf, context, collector);
        coordinator.start();
    }

    @Override
    public void activate() {
        coordinator.setActive(true);
    }

    @Override
    public void deactivate() {
        coordinator.setActive(false);
    }

    @Override
    public void nextTuple() {
        if (output instanceof Wakeable wakeable) {
            wakeable.rest();
        }
    }

    @Override
    public void ack(Object msgId) {
        coordinator.hear(msgId, true);
    }

    @Override
    public void fail(Object msgId) {
        coordinator.hear(msgId, false);
    }

    @Override
    public void close() {
        coordinator.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        CheckpointStream.declare(declarer);
    }
}
