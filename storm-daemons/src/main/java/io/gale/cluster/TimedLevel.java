package io.gale.cluster;

/**
 * A logger's level, as {@code set_log_level} gave it.
 *
 * @param timeoutSecs 0 if it holds until it is removed
 */
public record TimedLevel(String level, long setAtMillis, int timeoutSecs) {
    /** Returns whether its time is up. */
    public boolean hasExpired(long wallMillis) {
        return timeoutSecs > 0 && wallMillis >= setAtMillis + timeoutSecs * 1000L;
    }
}
