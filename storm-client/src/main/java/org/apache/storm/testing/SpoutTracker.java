package org.apache.storm.testing;

import io.gale.testing.Track;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.jspecify.annotations.Nullable;

/** Runs a spout, and counts its tuples for a {@link TrackedTopology}. */
public class SpoutTracker extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    private final IRichSpout delegate;
    private final String trackId;

    /** Counts under the id that {@code getTrackedId} gives. */
    public SpoutTracker(IRichSpout delegate, String trackId) {
        this.delegate = delegate;
        this.trackId = trackId;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        context.addTaskHook(Track.of(trackId).hook(true));
        delegate.open(conf, context, collector);
    }

    @Override
    public void activate() {
        delegate.activate();
    }

    @Override
    public void deactivate() {
        delegate.deactivate();
    }

    @Override
    public void nextTuple() {
        delegate.nextTuple();
    }

    @Override
    public void ack(Object msgId) {
        delegate.ack(msgId);
    }

    @Override
    public void fail(Object msgId) {
        delegate.fail(msgId);
    }

    @Override
    public void close() {
        delegate.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        delegate.declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return delegate.getComponentConfiguration();
    }
}
