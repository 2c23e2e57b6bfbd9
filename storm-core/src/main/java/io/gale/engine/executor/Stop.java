package io.gale.engine.executor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The two ways to stop executors. Each gets a while to finish the call that it is in, and is then interrupted. Its
 * tasks are cleaned up on its own thread, unless even that does not bring it back: a task that blocks on a socket
 * may need its {@code close} to be freed.
 */
public enum Stop {
    /** The worker is ending. What is queued is dropped. */
    SHUT_DOWN(100, 700, 2300),
    /** The executors have successors, which get what was queued. The topology is paused meanwhile. */
    RETIRE(3000, 3500, 10_000);

    private static final Logger LOG = LoggerFactory.getLogger(Stop.class);

    /** A bolt in a long call has a tuple to finish. A spout in one is most likely waiting for its source. */
    private static final long INTERRUPT_SPOUTS_AFTER_MILLIS = 100;

    private final long interruptAfterMillis;
    private final long stuckAfterMillis;
    private final long giveUpAfterMillis;

    Stop(long interruptAfterMillis, long stuckAfterMillis, long giveUpAfterMillis) {
        this.interruptAfterMillis = interruptAfterMillis;
        this.stuckAfterMillis = stuckAfterMillis;
        this.giveUpAfterMillis = giveUpAfterMillis;
    }

    /** Tells the executors to stop, without waiting. */
    public void begin(Collection<Executor> executors) {
        executors.forEach(executor -> executor.beginStop(this == RETIRE));
    }

    /** Sees the stop through, within a bounded time. */
    public void finish(Collection<Executor> executors) {
        long start = System.nanoTime();
        List<ExecutorThread> threads =
                new ArrayList<>(executors.stream().map(Executor::thread).toList());
        List<ExecutorThread> spouts = executors.stream()
                .filter(SpoutExecutor.class::isInstance)
                .map(Executor::thread)
                .toList();
        stillAlive(spouts, start, INTERRUPT_SPOUTS_AFTER_MILLIS).forEach(ExecutorThread::interruptCall);
        stillAlive(threads, start, interruptAfterMillis).forEach(ExecutorThread::interruptCall);
        stillAlive(threads, start, stuckAfterMillis);
        for (Executor executor : executors) {
            if (executor.thread().isStillInCall()) {
                LOG.warn(
                        "Tasks {} of '{}' do not return from a call, and are cleaned up beside it",
                        executor.range,
                        executor.component);
                ExecutorThread cleaner =
                        new ExecutorThread("gale-cleanup", executor.environment.userClasses(), executor::closeTasks);
                cleaner.start();
                threads.set(threads.indexOf(executor.thread()), cleaner);
            }
        }
        stillAlive(threads, start, giveUpAfterMillis)
                .forEach(late -> LOG.warn(
                        "{} has not finished cleaning up", late.thread().getName()));
        executors.forEach(Executor::finishStop);
    }

    private static List<ExecutorThread> stillAlive(List<ExecutorThread> threads, long startNanos, long afterMillis) {
        long deadline = startNanos + TimeUnit.MILLISECONDS.toNanos(afterMillis);
        return threads.stream().filter(thread -> !thread.join(deadline)).toList();
    }
}
