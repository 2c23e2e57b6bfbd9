package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** Folds the inputs of a {@link ReducedMetric} into an accumulator. */
public interface IReducer<T> {
    /** The accumulator of an empty bucket. */
    T init();

    /** Takes in one input. */
    T reduce(T accumulator, Object input);

    /** The bucket's value, or null for none. */
    @Nullable
    Object extractResult(T accumulator);
}
