package org.apache.storm.metric.api;

/** Merges the values of a {@link CombinedMetric}. */
public interface ICombiner<T> {
    /** The value of an empty bucket. */
    T identity();

    /** Merges the value so far with another. */
    T combine(T a, T b);
}
