package org.apache.storm.testing;

import io.gale.testing.Track;
import java.util.Map;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Runs a bolt, and counts its tuples for a {@link TrackedTopology}. */
public class NonRichBoltTracker implements IBolt {
    private static final long serialVersionUID = 1;

    private final IBolt delegate;
    private final String trackId;

    /** Counts under the id that {@code getTrackedId} gives. */
    public NonRichBoltTracker(IBolt delegate, String id) {
        this.delegate = delegate;
        this.trackId = id;
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        context.addTaskHook(Track.of(trackId).hook(false));
        delegate.prepare(topoConf, context, collector);
    }

    @Override
    public void execute(Tuple input) {
        delegate.execute(input);
    }

    @Override
    public void cleanup() {
        delegate.cleanup();
    }
}
