package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** The reduction of the inputs given during a bucket. */
public class ReducedMetric implements IMetric {
    private final IReducer<Object> reducer;
    private Object accumulator;

    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public ReducedMetric(IReducer reducer) {
        this.reducer = reducer;
        this.accumulator = reducer.init();
    }

    /** Takes in one input. */
    public void update(Object input) {
        accumulator = reducer.reduce(accumulator, input);
    }

    @Override
    public @Nullable Object getValueAndReset() {
        Object ended = reducer.extractResult(accumulator);
        accumulator = reducer.init();
        return ended;
    }
}
