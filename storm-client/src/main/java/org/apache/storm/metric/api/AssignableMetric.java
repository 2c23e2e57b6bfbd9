package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** The value that was last set. Reading does not reset it. */
public class AssignableMetric implements IMetric {
    private @Nullable Object value;

    public AssignableMetric(@Nullable Object value) {
        this.value = value;
    }

    /** Replaces the value. */
    public void setValue(@Nullable Object value) {
        this.value = value;
    }

    @Override
    public @Nullable Object getValueAndReset() {
        return value;
    }
}
