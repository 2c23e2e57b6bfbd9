package io.gale.engine.executor;

/**
 * When to ask a spout again that had nothing to give: in a millisecond, as on Storm, and less often once it has been
 * silent for seconds. The wait is then never more than a thousandth of the silence before it.
 */
final class Polling {
    private static final long SHORTEST_NANOS = 1_000_000;
    private static final long LONGEST_NANOS = 4_000_000;
    private static final long SILENCE_PER_WAIT = 1000;

    private Polling() {}

    /** The time until the next poll. All spouts poll on the same ticks of the clock, which then share an interrupt. */
    static long nanosToWait(long nowNanos, long silentNanos) {
        long period = SHORTEST_NANOS;
        while (period < LONGEST_NANOS && 2 * period * SILENCE_PER_WAIT <= silentNanos) {
            period *= 2;
        }
        return period - Math.floorMod(nowNanos, period);
    }
}
