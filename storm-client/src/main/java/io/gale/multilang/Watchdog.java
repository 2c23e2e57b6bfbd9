package io.gale.multilang;

import io.gale.task.DaemonThreads;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Raises an alarm when one wait for a child lasts too long. The time between waits does not count, so a child is not
 * blamed for backpressure. It counts its own naps and not the clock, so neither is it for a pause of this JVM.
 */
final class Watchdog {
    /** Odd during a wait. One thread waits at a time. */
    private final AtomicLong edges = new AtomicLong();

    private final Thread thread;
    private volatile int limitSecs;
    private volatile int expiredAfterSecs;

    Watchdog(String name, Runnable alarm) {
        thread = DaemonThreads.start(name, () -> watch(alarm));
    }

    void beginWait(int secs) {
        limitSecs = secs;
        edges.incrementAndGet();
    }

    void endWait() {
        edges.incrementAndGet();
    }

    /** The limit that a wait overran, or 0 if none has. */
    int expiredAfterSecs() {
        return expiredAfterSecs;
    }

    void stop() {
        thread.interrupt();
    }

    private void watch(Runnable alarm) {
        long seen = 0;
        long waitedSecs = 0;
        try {
            do {
                Thread.sleep(1000);
                long now = edges.get();
                waitedSecs = now == seen && now % 2 == 1 ? waitedSecs + 1 : 0;
                seen = now;
            } while (waitedSecs == 0 || waitedSecs < limitSecs);
        } catch (InterruptedException stopped) {
            return;
        }
        expiredAfterSecs = limitSecs;
        alarm.run();
    }
}
