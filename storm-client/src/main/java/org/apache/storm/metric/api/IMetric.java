package org.apache.storm.metric.api;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A measurement that is read, and starts afresh, once per time bucket. */
public interface IMetric {
    /** The value for the bucket that has just ended, or null for none. Called on the task's thread. */
    @Nullable
    Object getValueAndReset();

    /** Labels that go with the value. */
    default Map<String, String> getDimensions() {
        return Collections.emptyMap();
    }
}
