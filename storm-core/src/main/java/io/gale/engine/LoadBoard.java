package io.gale.engine;

import io.gale.engine.executor.Executor;
import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Routes;
import io.gale.engine.graph.Graph;
import io.gale.engine.grouping.Loads;
import io.gale.engine.stats.Kind;
import io.gale.topology.TaskRange;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.storm.generated.GlobalStreamId;

/** Measures how busy this worker's bolts are, keeps what peers say of theirs, and shows both to the groupers. */
final class LoadBoard implements Supplier<Loads> {
    /** What an executor's counters stood at when it was last measured. */
    private record Reading(long busyNanos, long refusals) {}

    private final Graph graph;
    private final Map<TaskRange, ExecutorLoad> known = new ConcurrentHashMap<>();
    private volatile Loads current;

    // The engine uses these under its own lock.
    private long version;
    private long measuredNanos = System.nanoTime();
    private Map<Executor, Reading> readings = Map.of();
    private Map<GlobalStreamId, Long> emitted = Map.of();
    private Map<TaskRange, ExecutorLoad> own = Map.of();
    private Map<TaskRange, ExecutorLoad> shown = Map.of();

    LoadBoard(Graph graph, Routes routes) {
        this.graph = graph;
        current = new Loads(0, routes, Map.of());
    }

    @Override
    public Loads get() {
        return current;
    }

    void reroute(Routes routes) {
        known.keySet()
                .removeIf(tasks -> !routes.destination(tasks.first()).tasks().equals(tasks));
        own = Map.of();
        show(routes);
    }

    /** Any thread. */
    void heard(Map<TaskRange, ExecutorLoad> loads) {
        known.putAll(loads);
    }

    /** Measures the time since the last call. Returns what to tell the peers, unless there is nothing new. */
    Optional<Map<TaskRange, ExecutorLoad>> measure(Collection<Executor> executors) {
        long now = System.nanoTime();
        double elapsed = Math.max(1, now - measuredNanos);
        measuredNanos = now;
        Map<GlobalStreamId, Long> emittedBefore = emitted;
        emitted = new HashMap<>();
        Map<String, Integer> tasksHere = new HashMap<>();
        for (Executor executor : executors) {
            tasksHere.merge(executor.component(), executor.destination().tasks().size(), Integer::sum);
            executor.meters()
                    .forEachOutput((stream, meter) ->
                            emitted.merge(new GlobalStreamId(executor.component(), stream), meter.emitted, Long::sum));
        }

        Map<Executor, Reading> before = readings;
        readings = new HashMap<>();
        Map<TaskRange, ExecutorLoad> measured = new HashMap<>();
        for (Executor executor : executors) {
            if (graph.kind(executor.component()) != Kind.BOLT) {
                continue;
            }
            Reading reading = new Reading(
                    executor.meters().timeSheet().busyNanos(),
                    executor.destination().window().refusals());
            Reading earlier = before.getOrDefault(executor, reading);
            readings.put(executor, reading);
            long offered = graph.inputs(executor.component()).keySet().stream()
                    .mapToLong(stream ->
                            Math.max(0, emitted.getOrDefault(stream, 0L) - emittedBefore.getOrDefault(stream, 0L)))
                    .sum();
            double demand = reading.refusals > earlier.refusals
                            || executor.destination().window().isClosed()
                    ? Double.POSITIVE_INFINITY
                    : offered * 1e9 / elapsed / tasksHere.getOrDefault(executor.component(), 1);
            // In hundredths, so that an idle worker has no news.
            float busy = Math.min(1, Math.round(100 * (reading.busyNanos - earlier.busyNanos) / elapsed) / 100f);
            measured.put(executor.destination().tasks(), new ExecutorLoad(busy, (float) demand));
        }

        known.putAll(measured);
        if (!known.equals(shown)) {
            show(current.routes());
        }
        boolean news = !measured.equals(own);
        own = measured;
        return news ? Optional.of(measured) : Optional.empty();
    }

    private void show(Routes routes) {
        shown = Map.copyOf(known);
        current = new Loads(++version, routes, shown);
    }
}
