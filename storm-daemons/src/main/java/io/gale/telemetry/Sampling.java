package io.gale.telemetry;

import io.gale.cluster.EventLoop;
import io.gale.config.Settings;
import io.gale.generated.UserMetricsReport;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.thrift.protocol.TCompactProtocol;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers users' own metrics for Nimbus, on a thread of its own, which starts when the first metric is there. */
final class Sampling implements AutoCloseable {
    private static final String EVERY_SECS = "gale.metrics.sample.secs";
    private static final Logger LOG = LoggerFactory.getLogger(Sampling.class);

    /** Beyond three periods, for a worker or a supervisor that is only slow. */
    private static final long GRACE_SECS = 20;

    /** A task that takes longer to get to its gauges has their earlier values sent. */
    private static final long GAUGE_WAIT_MILLIS = 500;

    private final int everySecs;
    private final ClassLoader userClasses;
    private final Collection<TaskMetrics> tasks;
    private final EventLoop loop = new EventLoop("gale-metrics");
    private final AtomicReference<@Nullable ByteBuffer> unsent = new AtomicReference<>();
    private final AtomicBoolean started = new AtomicBoolean();
    private boolean warned;

    /** {@code tasks} is a live view. */
    Sampling(Settings settings, ClassLoader userClasses, Collection<TaskMetrics> tasks) {
        this.everySecs = settings.integer(EVERY_SECS);
        this.userClasses = userClasses;
        this.tasks = tasks;
    }

    /** Returns the latest sample, once. */
    Optional<ByteBuffer> report() {
        if (everySecs > 0
                && !started.get()
                && tasks.stream().anyMatch(TaskMetrics::hasOwn)
                && !started.getAndSet(true)) {
            loop.execute(this::sample);
            loop.every(TimeUnit.SECONDS.toMillis(everySecs), this::sample);
        }
        return Optional.ofNullable(unsent.getAndSet(null));
    }

    private void sample() {
        Thread.currentThread().setContextClassLoader(userClasses);
        CompletableFuture.allOf(tasks.stream().map(TaskMetrics::refreshGauges).toArray(CompletableFuture<?>[]::new))
                .exceptionally(crash -> null)
                .completeOnTimeout(null, GAUGE_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        Sample sample = new Sample();
        tasks.forEach(task -> task.addTo(sample));
        if (sample.isCut() && !warned) {
            warned = true;
            LOG.warn(
                    "This worker has too many metrics, so Prometheus sees only {} of them",
                    sample.metrics().size());
        }
        try {
            UserMetricsReport report = new UserMetricsReport(sample.metrics(), 3L * everySecs + GRACE_SECS);
            unsent.set(ByteBuffer.wrap(new TSerializer(new TCompactProtocol.Factory()).serialize(report)));
        } catch (TException e) {
            throw new IllegalStateException("Cannot write metrics to memory", e);
        }
    }

    @Override
    public void close() {
        loop.close();
    }
}
