package io.gale.engine.executor;

import io.gale.task.TaskTimer;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The jobs that one executor's tasks have scheduled. Its thread runs them; the pulse only wakes it. */
final class Alarms {
    private record Alarm(long dueNanos, int task, Runnable job) {}

    private final Executor executor;
    private final long originNanos = System.nanoTime();
    private final PriorityQueue<Alarm> alarms = new PriorityQueue<>(Comparator.comparingLong(Alarm::dueNanos));
    private volatile @Nullable Future<?> wakeUp;

    Alarms(Executor executor) {
        this.executor = executor;
    }

    TaskTimer timerOf(int task) {
        return new TaskTimer() {
            @Override
            public void schedule(long delayMillis, Runnable job) {
                alarms.add(new Alarm(now() + TimeUnit.MILLISECONDS.toNanos(delayMillis), task, job));
                wakeForFirst(0);
            }

            @Override
            public boolean isTopologyActive() {
                return executor.environment.state().spoutsRun();
            }
        };
    }

    /** Runs the jobs that are due. One that they schedule waits for the next call, so that input gets its turn. */
    void ring() {
        if (executor.environment.state().holdsTicks()) {
            wakeForFirst(TimeUnit.SECONDS.toNanos(1) / Pulse.BEATS_PER_SECOND);
            return;
        }
        long now = now();
        while (!alarms.isEmpty() && alarms.element().dueNanos() <= now && !executor.isStopping()) {
            Alarm alarm = alarms.remove();
            executor.watchdog.calling(alarm.task());
            alarm.job().run();
        }
        wakeForFirst(0);
    }

    /** Lets go of the executor, which the pulse would otherwise keep in memory. Any thread may call this. */
    void cancel() {
        Future<?> pending = wakeUp;
        if (pending != null) {
            pending.cancel(false);
        }
    }

    private void wakeForFirst(long leastNanos) {
        cancel();
        if (!alarms.isEmpty()) {
            long nanos = Math.max(leastNanos, alarms.element().dueNanos() - now());
            wakeUp = executor.environment.pulse().after(nanos, () -> executor.post(Executor.ALARM));
        }
    }

    private long now() {
        return System.nanoTime() - originNanos;
    }
}
