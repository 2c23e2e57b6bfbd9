package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** The mean of numbers, as a {@code Double}; null for an empty bucket. */
public class MeanReducer implements IReducer<MeanReducerState> {
    @Override
    public MeanReducerState init() {
        return new MeanReducerState();
    }

    @Override
    public MeanReducerState reduce(MeanReducerState state, Object input) {
        if (!(input instanceof Number number)) {
            throw new IllegalArgumentException("MeanReducer takes numbers, not " + input);
        }
        state.count++;
        state.sum += number.doubleValue();
        return state;
    }

    @Override
    public @Nullable Object extractResult(MeanReducerState state) {
        return state.count == 0 ? null : state.sum / state.count;
    }
}
