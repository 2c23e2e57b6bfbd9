package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** The state of an object at the end of each bucket. */
public class StateMetric implements IMetric {
    private final IStatefulObject observed;

    public StateMetric(IStatefulObject observed) {
        this.observed = observed;
    }

    @Override
    public @Nullable Object getValueAndReset() {
        return observed.getState();
    }
}
