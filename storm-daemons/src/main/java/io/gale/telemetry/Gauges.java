package io.gale.telemetry;

import com.codahale.metrics.Gauge;
import io.gale.generated.UserMetricKind;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The latest values of one task's gauges. A gauge often looks into its task's fields, and nobody has asked for these
 * readings, so they are made on the task's thread. Only the sampling thread calls this.
 */
final class Gauges {
    private static final Logger LOG = LoggerFactory.getLogger(Gauges.class);

    /** A gauge may call a server, as those of Kafka's spout do. Reading gets a hundredth of the task's time. */
    private static final int REST_PER_WORK = 100;

    /** If that server is down, each of its gauges blocks. So a reading ends after this, and the next goes on from there. */
    private static final long LONGEST_READING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Executor taskThread;
    private final LongSupplier nanos;
    private final Set<String> unread = ConcurrentHashMap.newKeySet();
    private final Map<String, Map<String, Double>> values = new ConcurrentHashMap<>();
    private final AtomicLong spentNanos = new AtomicLong();
    private CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);
    private long beganAtNanos;

    Gauges(Executor taskThread, LongSupplier nanos) {
        this.nanos = nanos;
        beganAtNanos = nanos.getAsLong();
        // The gap lets the task get on with its input between one gauge and the next.
        this.taskThread = CompletableFuture.delayedExecutor(100, TimeUnit.MICROSECONDS, taskThread);
    }

    /** Has them read anew, unless the last reading is under way or was costly. Returns the latest reading. */
    CompletableFuture<Void> refresh(Map<String, Gauge<?>> gauges) {
        long now = nanos.getAsLong();
        if (reading.isDone() && now - beganAtNanos >= REST_PER_WORK * spentNanos.get()) {
            beganAtNanos = now;
            spentNanos.set(0);
            reading = CompletableFuture.completedFuture(null);
            unread.retainAll(gauges.keySet());
            if (unread.isEmpty()) {
                unread.addAll(gauges.keySet());
            }
            Set<String> due = Set.copyOf(unread);
            gauges.forEach((name, gauge) -> {
                if (due.contains(name)) {
                    reading = reading.thenRunAsync(() -> read(name, gauge), taskThread);
                }
            });
        }
        return reading;
    }

    void addTo(Sample.OfTask sample) {
        values.forEach(
                (name, numbers) -> numbers.forEach((key, value) -> sample.add(name, key, UserMetricKind.GAUGE, value)));
    }

    /** One that throws is left out. */
    private void read(String name, Gauge<?> gauge) {
        if (spentNanos.get() > LONGEST_READING_NANOS) {
            return;
        }
        unread.remove(name);
        long start = nanos.getAsLong();
        try {
            values.put(name, Readings.numbers(gauge.getValue()));
        } catch (RuntimeException | LinkageError | AssertionError e) {
            values.remove(name);
            LOG.debug("The gauge {} cannot be read", name, e);
        }
        spentNanos.addAndGet(nanos.getAsLong() - start);
    }
}
