package io.gale.engine.outbox;

/**
 * Decides whether an executor publishes each emit and ack at once, or lets batches form. It starts eager, defers
 * once they follow each other closely, and is eager again when that stops. Time spent publishing or waiting does not
 * count: it says nothing of how soon the next emit will come. The executor's thread owns this, but for
 * {@link #slowedDown()}.
 */
final class Pace {
    private static final int TRIAL_OPERATIONS = 32;
    private static final long QUICK_NANOS = 20_000;
    private static final long LONG_REST_NANOS = 20_000_000;

    private volatile boolean deferred;
    private int operations;
    private long userNanos;
    private long resumedNanos = System.nanoTime();

    boolean isDeferred() {
        return deferred;
    }

    /** Notes an eager operation, and the span of its publishing. */
    void published(long startNanos, long endNanos) {
        userNanos += startNanos - resumedNanos;
        resumedNanos = endNanos;
        if (++operations == TRIAL_OPERATIONS) {
            deferred = userNanos < TRIAL_OPERATIONS * QUICK_NANOS;
            operations = 0;
            userNanos = 0;
        }
    }

    /** Notes that the thread has waited. After a long wait, a lone tuple should not set the sweeper going. */
    void rested(long forNanos, long nowNanos) {
        resumedNanos += forNanos;
        if (forNanos > LONG_REST_NANOS) {
            deferred = false;
            operations = 0;
            userNanos = 0;
            resumedNanos = nowNanos;
        }
    }

    /** The sweeper found that a few operations had been left waiting. */
    void slowedDown() {
        deferred = false;
    }
}
