package io.gale.engine.executor;

import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * A worker's timer thread, and the coarse clock by which trees age. Reading it costs a load from memory. It counts
 * beats that have happened, so it never runs ahead of real time, and time for which the JVM was frozen ages nothing.
 */
public final class Pulse implements AutoCloseable {
    public static final int BEATS_PER_SECOND = 4;

    private final ScheduledThreadPoolExecutor timer;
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
        long millis = 1000 / BEATS_PER_SECOND;
        timer.scheduleWithFixedDelay(
                guarded(() -> onBeat.accept(beat.incrementAndGet())), millis, millis, TimeUnit.MILLISECONDS);
    }

    /** The number of beats so far. */
    public int now() {
        return beat.get();
    }

    /** Runs a short job on the timer's thread. */
    public void execute(Runnable job) {
        timer.execute(guarded(job));
    }

    /** Runs a short job at a fixed rate, by the real clock. */
    ScheduledFuture<?> every(int seconds, Runnable job) {
        return timer.scheduleAtFixedRate(guarded(job), seconds, seconds, TimeUnit.SECONDS);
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
    }
}
