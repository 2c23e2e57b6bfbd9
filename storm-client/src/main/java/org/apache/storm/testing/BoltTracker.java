package org.apache.storm.testing;

import java.util.Map;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/** A {@link NonRichBoltTracker} that also declares what its bolt declares. */
public class BoltTracker extends NonRichBoltTracker implements IRichBolt {
    private static final long serialVersionUID = 1;

    private final IRichBolt rich;

    /** Counts under the id that {@code getTrackedId} gives. */
    public BoltTracker(IRichBolt delegate, String id) {
        super(delegate, id);
        rich = delegate;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        rich.declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return rich.getComponentConfiguration();
    }
}
