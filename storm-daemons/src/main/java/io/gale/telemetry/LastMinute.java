package io.gale.telemetry;

import io.gale.engine.stats.ExecutorStatistics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** An executor's figures now and about a minute ago, or at the last reading if that is older. Thread-safe. */
final class LastMinute {
    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long KEEP_EVERY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A reporter reads many metrics in a row, and they share one reading. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    record Span(ExecutorStatistics then, ExecutorStatistics now) {
        /** How much one figure has grown for each unit that another has; 0 if that has not. */
        double ratio(ToLongFunction<ExecutorStatistics> of, ToLongFunction<ExecutorStatistics> per) {
            long units = per.applyAsLong(now) - per.applyAsLong(then);
            return units <= 0 ? 0 : (double) (of.applyAsLong(now) - of.applyAsLong(then)) / units;
        }
    }

    private final Supplier<ExecutorStatistics> source;
    private final Deque<ExecutorStatistics> younger = new ArrayDeque<>();
    private Span span;
    private long readAtNanos = System.nanoTime();

    LastMinute(Supplier<ExecutorStatistics> source) {
        this.source = source;
        ExecutorStatistics first = source.get();
        span = new Span(first, first);
    }

    synchronized Span read() {
        if (System.nanoTime() - readAtNanos > FRESH_NANOS) {
            refresh();
        }
        return span;
    }

    synchronized void refresh() {
        ExecutorStatistics now = source.get();
        ExecutorStatistics then = span.then();
        // The slack lets readings that are a minute apart, give or take, each span that one minute.
        while (!younger.isEmpty()
                && now.uptimeNanos() - younger.getFirst().uptimeNanos() >= MINUTE_NANOS - KEEP_EVERY_NANOS) {
            then = younger.removeFirst();
        }
        if (younger.isEmpty() || now.uptimeNanos() - younger.getLast().uptimeNanos() >= KEEP_EVERY_NANOS) {
            younger.add(now);
        }
        span = new Span(then, now);
        readAtNanos = System.nanoTime();
    }
}
