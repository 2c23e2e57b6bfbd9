package io.gale.engine.executor;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * How many of a worker's executors are awake. While they could fill the cores, one that runs out of work lets the others
 * go first before it parks. It usually has a batch by its next turn. Parked, it would be woken for the first tuple, and
 * would take the core from the executor that was about to send it more.
 */
public final class Crowd {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private final AtomicInteger awake = new AtomicInteger();

    void join() {
        awake.incrementAndGet();
    }

    void leave() {
        awake.decrementAndGet();
    }

    /** Gives up the core for a turn, if others may be waiting for one. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    void giveWay() {
        if (awake.get() >= CORES) {
            Thread.yield();
        }
    }
}
