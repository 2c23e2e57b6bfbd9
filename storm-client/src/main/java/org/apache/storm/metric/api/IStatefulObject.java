package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** Something whose state a {@link StateMetric} reports. */
public interface IStatefulObject {
    /** The state now, or null for none. */
    @Nullable
    Object getState();
}
