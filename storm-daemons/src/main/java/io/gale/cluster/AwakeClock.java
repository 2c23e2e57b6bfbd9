package io.gale.cluster;

import java.util.concurrent.TimeUnit;

/**
 * Counts the time for which this process has been awake, to judge the silence of others by. A daemon that was itself
 * frozen does not blame them when it thaws. One thread reads it, several times a second.
 */
public final class AwakeClock {
    private static final long LONGEST_STEP_NANOS = TimeUnit.SECONDS.toNanos(2);

    private long readAt = System.nanoTime();
    private long awakeNanos;

    /** Returns the milliseconds since it was made, less its owner's stalls. */
    public long millis() {
        long now = System.nanoTime();
        awakeNanos += Math.min(now - readAt, LONGEST_STEP_NANOS);
        readAt = now;
        return TimeUnit.NANOSECONDS.toMillis(awakeNanos);
    }
}
