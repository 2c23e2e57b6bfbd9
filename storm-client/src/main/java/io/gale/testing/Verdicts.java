package io.gale.testing;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the acks and fails of a stock spout. Thread-safe. */
public final class Verdicts {
    private final AtomicInteger acked = new AtomicInteger();
    private final AtomicInteger failed = new AtomicInteger();

    public void ack() {
        acked.incrementAndGet();
    }

    public void fail() {
        failed.incrementAndGet();
    }

    public int acked() {
        return acked.get();
    }

    public int failed() {
        return failed.get();
    }

    /** How many tuples have had either. */
    public int completed() {
        return acked() + failed();
    }
}
