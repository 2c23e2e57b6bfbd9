package org.apache.storm.metrics2;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.MetricSet;
import com.codahale.metrics.Timer;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The Dropwizard metrics of one worker, each with the long name
 * {@code storm.topology.<topology id>.<host>.<component>.<task>.<port>-<name>}. Thread-safe.
 */
public class StormMetricRegistry implements MetricRegistryProvider {
    private record OfTask(String prefix, TaskMetricDimensions dimensions, TaskMetricRepo repo) {}

    private final MetricRegistry registry = new MetricRegistry();
    private final Map<Integer, OfTask> tasks = new ConcurrentHashMap<>();
    private @Nullable String host;

    /** The task's counter of this name, made on first use. */
    public Counter counter(String name, TopologyContext context) {
        return add(name, context, own -> own.counter(name));
    }

    /** The task's meter of this name, made on first use. */
    public Meter meter(String name, TopologyContext context) {
        return add(name, context, own -> own.meter(name));
    }

    /** The task's timer of this name, made on first use. */
    public Timer timer(String name, TopologyContext context) {
        return add(name, context, own -> own.timer(name));
    }

    /** The task's histogram of this name, made on first use. */
    public Histogram histogram(String name, TopologyContext context) {
        return add(name, context, own -> own.histogram(name));
    }

    /** Registers and returns a gauge; a name in use is an {@link IllegalArgumentException}. */
    public <T> Gauge<T> gauge(String name, Gauge<T> gauge, TopologyContext context) {
        return register(name, gauge, context);
    }

    /** Registers each metric of the set as {@code <prefix>.<its name>}. */
    public void metricSet(String prefix, MetricSet set, TopologyContext context) {
        set.getMetrics().forEach((name, metric) -> {
            if (metric instanceof MetricSet inner) {
                metricSet(MetricRegistry.name(prefix, name), inner, context);
            } else {
                register(MetricRegistry.name(prefix, name), metric, context);
            }
        });
    }

    /** Gale only. A view of a task's metrics, by the names that they were registered with. */
    public Map<String, Metric> ofTask(int task) {
        OfTask found = tasks.get(task);
        return found == null ? Map.of() : found.repo().metrics.getMetrics();
    }

    /** Gale only. Drops the metrics of a task that has stopped. */
    public void removeTask(int task) {
        OfTask removed = tasks.remove(task);
        if (removed != null) {
            registry.removeMatching((name, metric) -> name.startsWith(removed.prefix()));
        }
    }

    @Override
    public MetricRegistry getRegistry() {
        return registry;
    }

    @Override
    public Map<TaskMetricDimensions, TaskMetricRepo> getTaskMetrics() {
        return tasks.values().stream().collect(Collectors.toMap(OfTask::dimensions, OfTask::repo));
    }

    private <M extends Metric> M register(String name, M metric, TopologyContext context) {
        return add(name, context, own -> own.register(name, metric));
    }

    /** Has the task's own registry find or add a metric, and lists that under its long name too. */
    private <M extends Metric> M add(String name, TopologyContext context, Function<MetricRegistry, M> adder) {
        OfTask task = tasks.computeIfAbsent(context.getThisTaskId(), id -> describe(context));
        synchronized (task.repo()) {
            boolean known = task.repo().metrics.getMetrics().containsKey(name);
            M metric = adder.apply(task.repo().metrics);
            return known ? metric : registry.register(task.prefix() + name, metric);
        }
    }

    private OfTask describe(TopologyContext context) {
        String prefix = "storm.topology." + context.getStormId() + "." + undotted(host()) + "."
                + undotted(context.getThisComponentId()) + "." + context.getThisTaskId() + "."
                + context.getThisWorkerPort() + "-";
        return new OfTask(prefix, new TaskMetricDimensions(context, host()), new TaskMetricRepo());
    }

    /** Looked up on first use, since DNS can be slow and many topologies register nothing. */
    private synchronized String host() {
        if (host == null) {
            try {
                host = Utils.hostname();
            } catch (UnknownHostException e) {
                host = "localhost"; // a label is no reason to stop a task
            }
        }
        return host;
    }

    private static String undotted(String part) {
        return String.valueOf(part).replace('.', '_');
    }
}
