package io.gale.engine.stats;

/** A sum of durations, and how many there were. */
public record Timing(long count, long totalNanos) {
    /** Nothing was timed. */
    public static final Timing NONE = new Timing(0, 0);
}
