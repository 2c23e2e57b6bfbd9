package io.gale.engine.executor;

import io.gale.engine.stats.Stuck;
import io.gale.engine.stats.TimeSheet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Tells for how long an executor has been in one call of user code. It reads the clock when asked, not at each call. */
final class Watchdog {
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Thread watched;
    private final TimeSheet timeSheet;

    // Written by the watched thread, and read by others without a lock.
    private int task;
    private long calls;

    // Guarded by this.
    private long callsSeen;
    private long callsSeenNanos = System.nanoTime();

    Watchdog(Thread watched, TimeSheet timeSheet, int firstTask) {
        this.watched = watched;
        this.timeSheet = timeSheet;
        task = firstTask;
    }

    /** Notes that user code of a task is about to be called. */
    void calling(int task) {
        this.task = task;
        calls++;
    }

    /** The task that was called last. */
    int task() {
        return task;
    }

    /** For how long the present call has lasted, at least. The more often this is asked, the closer it is. */
    synchronized long stalledNanos() {
        long now = System.nanoTime();
        if (calls != callsSeen || timeSheet.current() != TimeSheet.Activity.BUSY) {
            callsSeen = calls;
            callsSeenNanos = now;
        }
        return now - callsSeenNanos;
    }

    /** Where the thread is, if its call has lasted for seconds. */
    Optional<Stuck> stuck() {
        long stalled = stalledNanos();
        return stalled < STUCK_NANOS
                ? Optional.empty()
                : Optional.of(new Stuck(task, stalled, List.of(watched.getStackTrace())));
    }
}
