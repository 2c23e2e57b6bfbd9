package org.apache.storm.topology;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What spouts and bolts tell the {@link TopologyBuilder} about themselves. */
public interface IComponent extends Serializable {
    /** Declares every stream that this component emits on. */
    void declareOutputFields(OutputFieldsDeclarer declarer);

    /** Settings for this component alone, or null. Those given to its declarer override them. */
    @Nullable
    Map<String, Object> getComponentConfiguration();
}
