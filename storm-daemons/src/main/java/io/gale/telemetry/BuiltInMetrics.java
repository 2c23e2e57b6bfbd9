package io.gale.telemetry;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Input;
import io.gale.engine.stats.Kind;
import io.gale.engine.stats.Output;
import io.gale.engine.stats.Timing;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.TopologyContext;

/**
 * Shows what the engine counts of one executor as Dropwizard metrics, under Storm's names. They are worked out when
 * they are read, so they cost a tuple nothing. Thread-safe.
 */
final class BuiltInMetrics {
    private static final Output NO_OUTPUT = new Output(0, 0, 0, 0, Timing.NONE);
    private static final Input NO_INPUT = new Input(0, 0, 0, Timing.NONE, Timing.NONE);

    private final LastMinute figures;
    private final Map<String, Metric> metrics = new HashMap<>();

    /** Registers them with the task, except under the names that it has taken itself. */
    BuiltInMetrics(TopologyContext context, Set<String> taken, Supplier<ExecutorStatistics> statistics) {

        figures = new LastMinute(statistics);
        boolean spout = figures.read().now().kind() == Kind.SPOUT;
        context.getThisStreams().forEach(stream -> addOutput(stream, spout));
        context.getThisSources().keySet().forEach(this::addInput);
        if (spout) {
            addCount("__skipped-backpressure-ms", executor -> TimeUnit.NANOSECONDS.toMillis(executor.heldBackNanos()));
        } else {
            addGauge(
                    "__capacity",
                    minute -> minute.ratio(ExecutorStatistics::busyNanos, ExecutorStatistics::uptimeNanos));
        }
        addGauge("receive-queue-population", minute -> minute.now().queued());
        addGauge("receive-queue-capacity", minute -> minute.now().queueLimit());
        addGauge(
                "receive-queue-pct_full",
                minute -> (double) minute.now().queued() / minute.now().queueLimit());
        metrics.keySet().removeAll(taken);
        context.registerMetricSet("", () -> metrics);
    }

    boolean has(String name) {
        return metrics.containsKey(name);
    }

    /** Makes the next readings exact. */
    void refresh() {
        figures.refresh();
    }

    private void addOutput(String stream, boolean spout) {
        Function<ExecutorStatistics, Output> output =
                executor -> executor.outputs().getOrDefault(stream, NO_OUTPUT);
        addCount("__emit-count-" + stream, executor -> output.apply(executor).emitted());
        addCount(
                "__transfer-count-" + stream, executor -> output.apply(executor).transferred());
        if (spout) {
            addCount("__ack-count-" + stream, executor -> output.apply(executor).acked());
            addCount(
                    "__fail-count-" + stream, executor -> output.apply(executor).failed());
            addLatency("__complete-latency-" + stream, output.andThen(Output::complete));
        }
    }

    private void addInput(GlobalStreamId source) {
        Function<ExecutorStatistics, Input> input =
                executor -> executor.inputs().getOrDefault(source, NO_INPUT);
        String stream = source.get_componentId() + ":" + source.get_streamId();
        addCount("__execute-count-" + stream, executor -> input.apply(executor).executed());
        addCount("__ack-count-" + stream, executor -> input.apply(executor).acked());
        addCount("__fail-count-" + stream, executor -> input.apply(executor).failed());
        addLatency("__execute-latency-" + stream, input.andThen(Input::execute));
        addLatency("__process-latency-" + stream, input.andThen(Input::process));
    }

    private void addCount(String name, ToLongFunction<ExecutorStatistics> count) {
        metrics.put(name, new Counter() {
            @Override
            public long getCount() {
                return count.applyAsLong(figures.read().now());
            }
        });
        addGauge(name + ".m1_rate", minute -> 1e9 * minute.ratio(count, ExecutorStatistics::uptimeNanos));
    }

    private void addLatency(String name, Function<ExecutorStatistics, Timing> timing) {
        addGauge(
                name,
                minute -> minute.ratio(
                                executor -> timing.apply(executor).totalNanos(),
                                executor -> timing.apply(executor).count())
                        / 1e6);
    }

    private void addGauge(String name, Function<LastMinute.Span, Number> value) {
        metrics.put(name, (Gauge<Number>) () -> value.apply(figures.read()));
    }
}
