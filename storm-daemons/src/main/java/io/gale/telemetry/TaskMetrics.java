package io.gale.telemetry;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import io.gale.engine.executor.Companion;
import io.gale.metrics.Bucket;
import io.gale.task.WorkerScope;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.storm.metric.api.IMetric;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/** What one task has registered. Its own thread reads and sends that, unless a method says otherwise. */
final class TaskMetrics {
    private final Companion.OpenTask task;
    private final TopologyContext context;
    private final StormMetricRegistry registry;
    private final Map<Integer, Map<String, IMetric>> byBucketSecs;
    private final String host;
    private final boolean hasConsumers;
    private final BucketTotals totals = new BucketTotals();
    private final Gauges gauges;
    private @Nullable BuiltInMetrics builtIns;

    TaskMetrics(Companion.OpenTask task, WorkerScope scope, String host, boolean hasConsumers) {
        this.task = task;
        this.host = host;
        this.hasConsumers = hasConsumers;
        context = task.context();
        gauges = new Gauges(task::soon, System::nanoTime);
        registry = scope.metrics();
        byBucketSecs = scope.bucketedMetrics(context);
    }

    /** The engine counts by executor, so an executor's first task has the figures of all. */
    void addBuiltIns() {
        if (task.statistics().tasks().first() == context.getThisTaskId()) {
            builtIns = new BuiltInMetrics(
                    context, registry.ofTask(context.getThisTaskId()).keySet(), task::statistics);
        }
    }

    void scheduleBuckets() {
        byBucketSecs.forEach((secs, metrics) -> task.every(secs, () -> endBucket(secs, metrics)));
    }

    /** Sends what has been counted since the last buckets, which would otherwise be lost when the task moves. */
    void endBuckets() {
        byBucketSecs.forEach(this::endBucket);
    }

    private void endBucket(int secs, Map<String, IMetric> metrics) {
        Map<String, Object> values = new HashMap<>();
        metrics.forEach((name, metric) -> read(name, () -> {
            Object value = metric.getValueAndReset();
            totals.add(name, metric, value);
            if (value != null) {
                values.put(name, value);
            }
        }));
        send(context.getThisTaskId(), secs, values);
    }

    /** Sends the consumers the Dropwizard metrics of this task, or of the worker. */
    void sendDropwizard(int owner, int secs) {
        if (builtIns != null) {
            builtIns.refresh();
        }
        Map<String, Object> values = new HashMap<>();
        registry.ofTask(owner).forEach((name, metric) -> read(name, () -> Readings.flatten(name, metric, values::put)));
        send(owner, secs, values);
    }

    private void read(String name, Runnable reading) {
        try {
            reading.run();
        } catch (RuntimeException e) {
            task.reportError(new IllegalStateException("The metric " + name + " cannot be read: " + e, e));
        }
    }

    private void send(int owner, int secs, Map<String, Object> values) {
        if (hasConsumers && !values.isEmpty()) {
            String component = requireNonNull(context.getComponentId(owner));
            Bucket bucket = new Bucket(
                    host, context.getThisWorkerPort(), component, owner, Time.currentTimeSecs(), secs, values);
            task.emit(Bucket.STREAM, bucket.toValues());
        }
    }

    /** Whether the task has metrics of its own. Any thread may ask. */
    boolean hasOwn() {
        return !byBucketSecs.isEmpty() || ownDropwizard().findAny().isPresent();
    }

    /** Has the task read its own gauges. For the sampling thread. */
    CompletableFuture<Void> refreshGauges() {
        Map<String, Gauge<?>> own = new HashMap<>();
        ownDropwizard().forEach(metric -> {
            if (metric.getValue() instanceof Gauge<?> gauge) {
                own.put(metric.getKey(), gauge);
            }
        });
        return gauges.refresh(own);
    }

    /** Adds the task's own metrics to a sample. For the sampling thread. */
    void addTo(Sample sample) {
        Sample.OfTask mine = sample.ofTask(context.getThisComponentId(), context.getThisTaskId());
        totals.addTo(mine);
        gauges.addTo(mine);
        ownDropwizard().forEach(metric -> Readings.sample(metric.getKey(), metric.getValue(), mine));
    }

    private Stream<Map.Entry<String, Metric>> ownDropwizard() {
        return registry.ofTask(context.getThisTaskId()).entrySet().stream()
                .filter(metric -> builtIns == null || !builtIns.has(metric.getKey()));
    }
}
