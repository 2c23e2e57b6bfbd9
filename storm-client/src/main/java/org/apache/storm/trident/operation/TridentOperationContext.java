package org.apache.storm.trident.operation;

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
import org.apache.storm.task.IMetricsContext;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;

/** Where an operation runs, and what its input looks like. Metrics are registered with its task. */
public class TridentOperationContext implements IMetricsContext {
    private final TopologyContext task;
    private final TridentTuple.Factory input;

    /** Describes an operation of this task. */
    public TridentOperationContext(TopologyContext task, TridentTuple.Factory input) {
        this.task = task;
        this.input = input;
    }

    /** Describes an operation that another one wraps, and gives other input. */
    public TridentOperationContext(TridentOperationContext parent, TridentTuple.Factory input) {
        this(parent.task, input);
    }

    /** Returns what picks these fields from the operation's input. */
    public TridentTupleView.ProjectionFactory makeProjectionFactory(Fields fields) {
        return new TridentTupleView.ProjectionFactory(input, fields);
    }

    /** The number of tasks that run the operation. */
    public int numPartitions() {
        return task.getComponentTasks(task.getThisComponentId()).size();
    }

    /** Which of them this is, from 0. */
    public int getPartitionIndex() {
        return task.getThisTaskIndex();
    }

    @Override
    public <T extends IMetric> T registerMetric(String name, T metric, int timeBucketSizeInSecs) {
        return task.registerMetric(name, metric, timeBucketSizeInSecs);
    }

    @Override
    @SuppressWarnings("rawtypes") // Storm's signature
    public ReducedMetric registerMetric(String name, IReducer reducer, int timeBucketSizeInSecs) {
        return task.registerMetric(name, reducer, timeBucketSizeInSecs);
    }

    @Override
    @SuppressWarnings("rawtypes") // Storm's signature
    public CombinedMetric registerMetric(String name, ICombiner combiner, int timeBucketSizeInSecs) {
        return task.registerMetric(name, combiner, timeBucketSizeInSecs);
    }

    @Override
    public Timer registerTimer(String name) {
        return task.registerTimer(name);
    }

    @Override
    public Histogram registerHistogram(String name) {
        return task.registerHistogram(name);
    }

    @Override
    public Meter registerMeter(String name) {
        return task.registerMeter(name);
    }

    @Override
    public Counter registerCounter(String name) {
        return task.registerCounter(name);
    }

    @Override
    public <T> Gauge<T> registerGauge(String name, Gauge<T> gauge) {
        return task.registerGauge(name, gauge);
    }

    @Override
    public void registerMetricSet(String prefix, MetricSet set) {
        task.registerMetricSet(prefix, set);
    }
}
