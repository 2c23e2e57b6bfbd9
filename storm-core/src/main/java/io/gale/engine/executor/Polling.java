package io.gale.engine.executor;

/**
 * When to ask a spout again that had nothing to give: in a millisecond, as on Storm, and less often once it has been
 * silent for seconds. The wait is then never more than a thousandth of the silence before it.
 *
 * <p>An ack brings the poll forward, since the spout may be waiting for it. That does not hold for a spout that lately
 * had nothing to give with no tree open: it waits for its source. Asked after each ack, it would send its tuples one by
 * one, and every thread on their way would be woken for each. The executor's thread owns this.
 */
final class Polling {
    private static final long SHORTEST_NANOS = 1_000_000;
    private static final long LONGEST_NANOS = 8_000_000;
    private static final long SILENCE_PER_WAIT = 1000;
    private static final long CAUGHT_UP_NANOS = 100_000_000;

    private long emitsSeen = -1;
    private long silentSinceNanos;
    private long caughtUpUntilNanos;
    private long dueNanos;

    Polling(long nowNanos) {
        caughtUpUntilNanos = nowNanos;
    }

    /** The spout had nothing to give. All spouts poll on the same ticks of the clock, which then share an interrupt. */
    void foundNothing(long nowNanos, long emitsSoFar, int openTrees) {
        if (emitsSoFar != emitsSeen) {
            emitsSeen = emitsSoFar;
            silentSinceNanos = nowNanos;
        }
        if (openTrees == 0) {
            caughtUpUntilNanos = nowNanos + CAUGHT_UP_NANOS;
        }
        long period = SHORTEST_NANOS;
        while (period < LONGEST_NANOS && 2 * period * SILENCE_PER_WAIT <= nowNanos - silentSinceNanos) {
            period *= 2;
        }
        dueNanos = nowNanos + period - Math.floorMod(nowNanos, period);
    }

    /** The time until the next poll, which is not positive once that is due. */
    long nanosLeft(long nowNanos) {
        return dueNanos - nowNanos;
    }

    /** Whether a spout that an ack has woken should be left alone until its next poll. */
    boolean sitsOutAcks(long nowNanos) {
        return caughtUpUntilNanos - nowNanos > 0 && nanosLeft(nowNanos) > 0;
    }
}
