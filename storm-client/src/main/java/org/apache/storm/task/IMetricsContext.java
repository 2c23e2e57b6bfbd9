package org.apache.storm.task;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricSet;
import com.codahale.metrics.Timer;
import org.apache.storm.metric.api.CombinedMetric;
import org.apache.storm.metric.api.ICombiner;
import org.apache.storm.metric.api.IMetric;
import org.apache.storm.metric.api.IReducer;
import org.apache.storm.metric.api.ReducedMetric;

/** Registers the metrics of one task. */
@SuppressWarnings("rawtypes") // Storm's signatures
public interface IMetricsContext {
    /**
     * Registers a metric that is read and reset once per bucket. Only during {@code open} or {@code prepare}, and once
     * per name.
     */
    <T extends IMetric> T registerMetric(String name, T metric, int timeBucketSizeInSecs);

    /** Registers a {@link ReducedMetric} over the reducer. */
    ReducedMetric registerMetric(String name, IReducer reducer, int timeBucketSizeInSecs);

    /** Registers a {@link CombinedMetric} over the combiner. */
    CombinedMetric registerMetric(String name, ICombiner combiner, int timeBucketSizeInSecs);

    /** The task's timer of this name, made on first use. */
    Timer registerTimer(String name);

    /** The task's histogram of this name, made on first use. */
    Histogram registerHistogram(String name);

    /** The task's meter of this name, made on first use. */
    Meter registerMeter(String name);

    /** The task's counter of this name, made on first use. */
    Counter registerCounter(String name);

    /** Registers and returns a gauge; a name in use is an {@link IllegalArgumentException}. */
    <T> Gauge<T> registerGauge(String name, Gauge<T> gauge);

    /** Registers each metric of the set as {@code <prefix>.<its name>}. */
    void registerMetricSet(String prefix, MetricSet set);
}
