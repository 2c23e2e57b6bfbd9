package io.gale.cluster;

import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that runs tasks in order. A task that throws is logged, and the next one runs. */
public final class EventLoop implements Executor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventLoop.class);

    private final ScheduledThreadPoolExecutor executor;

    public EventLoop(String name) {
        executor = new ScheduledThreadPoolExecutor(
                1, task -> Threads.daemon(name, task), new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Runs a task, unless the loop is closed first. */
    @Override
    public void execute(Runnable task) {
        executor.execute(logged(task));
    }

    /** Runs a task after a delay. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    public void after(long millis, Runnable task) {
        executor.schedule(logged(task), millis, TimeUnit.MILLISECONDS);
    }

    /** Runs a task again and again, with this pause before each run. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    public void every(long millis, Runnable task) {
        executor.scheduleWithFixedDelay(logged(task), millis, millis, TimeUnit.MILLISECONDS);
    }

    /** Interrupts the running task, drops the rest, and waits briefly for the thread to end. */
    @Override
    public void close() {
        executor.shutdownNow();
        try {
            executor.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                LOG.error("Unexpected failure", e);
            }
        };
    }
}
