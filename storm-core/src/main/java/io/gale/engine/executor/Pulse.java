package io.gale.engine.executor;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * A worker's timer thread, and the coarse clock by which trees age. Reading it costs a load from memory. It counts
 * beats that have happened, so it never runs ahead of real time, and time for which the JVM was frozen ages nothing.
 * A worker that starts while {@link Time} is simulated beats by that clock.
 */
public final class Pulse implements AutoCloseable {
    public static final int BEATS_PER_SECOND = 4;

    private static final long BEAT_MILLIS = 1000 / BEATS_PER_SECOND;

    private final ScheduledThreadPoolExecutor timer;
    private final @Nullable SimulatedTimer simulated = Time.isSimulating() ? new SimulatedTimer(BEAT_MILLIS) : null;
    private final Consumer<Throwable> onFailure;
    private final AtomicInteger beat = new AtomicInteger();

    public Pulse(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        ThreadFactory threads = job -> {
            Thread thread = new Thread(job, "gale-pulse");
            thread.setDaemon(true);
            return thread;
        };
        timer = new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Starts to beat. */
    @SuppressWarnings("FutureReturnValueIgnored") // The job reports its own failure.
    public void start(IntConsumer onBeat) {
        Runnable job = guarded(() -> onBeat.accept(beat.incrementAndGet()));
        if (simulated == null) {
            timer.scheduleWithFixedDelay(job, BEAT_MILLIS, BEAT_MILLIS, TimeUnit.MILLISECONDS);
        } else {
            simulated.every(BEAT_MILLIS, job);
            simulated.start();
        }
    }

    /** Whether it has done all that simulated time has made due. */
    public boolean isCaughtUp() {
        return simulated == null || simulated.isCaughtUp();
    }

    /** The number of beats so far. */
    public int now() {
        return beat.get();
    }

    /** Runs a short job on the timer's thread. */
    public void execute(Runnable job) {
        timer.execute(guarded(job));
    }

    /** Runs a short job at a fixed rate. */
    Future<?> every(int seconds, Runnable job) {
        return simulated == null
                ? timer.scheduleAtFixedRate(guarded(job), seconds, seconds, TimeUnit.SECONDS)
                : simulated.every(TimeUnit.SECONDS.toMillis(seconds), guarded(job));
    }

    /** Runs a short job once, by the real clock. */
    ScheduledFuture<?> after(long nanos, Runnable job) {
        return timer.schedule(guarded(job), nanos, TimeUnit.NANOSECONDS);
    }

    private Runnable guarded(Runnable job) {
        return () -> {
            try {
                job.run();
            } catch (RuntimeException | Error e) {
                onFailure.accept(e);
            }
        };
    }

    @Override
    public void close() {
        timer.shutdownNow();
        if (simulated != null) {
            simulated.close();
        }
    }
}
