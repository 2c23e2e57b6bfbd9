package io.gale.engine.stats;

/**
 * Picks the calls to time: every one while they are rare, and few enough to cost nothing when they are frequent.
 * One thread at a time uses it.
 */
public final class Sampler {
    private static final long FREQUENT_NANOS = 50_000;
    private static final long RARE_NANOS = 500_000;
    private static final int WIDEST = 127;

    // Always odd, so that samples do not keep falling on the same one of two or four alternating streams.
    private int interval = 1;
    private int countdown = 1;
    private long lastNanos;

    /** Counts a call, and says whether to time it. If so, {@link #taken} must follow. */
    public boolean due() {
        return --countdown <= 0;
    }

    /** Notes when the sample began, and returns how many calls it stands for. */
    public int taken(long nowNanos) {
        int weight = interval;
        long gap = nowNanos - lastNanos;
        lastNanos = nowNanos;
        if (gap < FREQUENT_NANOS) {
            interval = Math.min(2 * interval + 1, WIDEST);
        } else if (gap > RARE_NANOS) {
            interval = (int) (interval * RARE_NANOS / gap) | 1;
        }
        countdown = interval;
        return weight;
    }

    /** How many calls a sample stands for at present. Any thread may ask. */
    public int weight() {
        return interval;
    }
}
