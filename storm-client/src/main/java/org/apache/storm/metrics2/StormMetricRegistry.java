package org.apache.storm.metrics2;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.MetricSet;
import com.codahale.metrics.Timer;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The Dropwizard metrics of one worker, each named
 * {@code storm.topology.<topology id>.<host>.<component>.<task>.<port>-<name>}. Thread-safe.
 */
public class StormMetricRegistry {
    private final MetricRegistry registry = new MetricRegistry();
    private final Map<Integer, String> prefixByTask = new ConcurrentHashMap<>();
    private @Nullable String host;

    /** The task's counter of this name, made on first use. */
    public Counter counter(String name, TopologyContext context) {
        return registry.counter(fullName(name, context));
    }

    /** The task's meter of this name, made on first use. */
    public Meter meter(String name, TopologyContext context) {
        return registry.meter(fullName(name, context));
    }

    /** The task's timer of this name, made on first use. */
    public Timer timer(String name, TopologyContext context) {
        return registry.timer(fullName(name, context));
    }

    /** The task's histogram of this name, made on first use. */
    public Histogram histogram(String name, TopologyContext context) {
        return registry.histogram(fullName(name, context));
    }

    /** Registers and returns a gauge; a name in use is an {@link IllegalArgumentException}. */
    public <T> Gauge<T> gauge(String name, Gauge<T> gauge, TopologyContext context) {
        return registry.register(fullName(name, context), gauge);
    }

    /** Registers each metric of the set as {@code <prefix>.<its name>}. */
    public void metricSet(String prefix, MetricSet set, TopologyContext context) {
        registry.registerAll(fullName(prefix, context), set);
    }

    /** Drops the metrics of a task that has stopped. */
    public void removeTask(int task) {
        String prefix = prefixByTask.remove(task);
        if (prefix != null) {
            registry.removeMatching((name, metric) -> name.startsWith(prefix));
        }
    }

    /** All metrics, by their full names. */
    public MetricRegistry getRegistry() {
        return registry;
    }

    private String fullName(String name, TopologyContext context) {
        return prefixByTask.computeIfAbsent(
                        context.getThisTaskId(),
                        task -> "storm.topology." + context.getStormId() + "." + undotted(host()) + "."
                                + undotted(context.getThisComponentId()) + "." + task + "."
                                + context.getThisWorkerPort() + "-")
                + name;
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
