package io.gale.task;

import java.util.function.BooleanSupplier;

/**
 * Implemented by the collector that the engine gives to a bolt. A bolt that queues its input for a thread of its own
 * uses it to make a rebalance wait for that queue, as it does for the executor's.
 */
public interface Drainable {
    /** Counts the bolt as working while the test holds. The test is made on any thread, and must not block. */
    void drainWhile(BooleanSupplier hasWork);
}
