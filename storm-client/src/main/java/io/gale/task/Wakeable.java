package io.gale.task;

/**
 * Implemented by the collector that the engine gives to a spout. A spout that is fed by a thread of its own uses it
 * to be called the moment there is something to emit, and not at all otherwise.
 */
public interface Wakeable {
    /** Has {@code nextTuple} called as soon as flow control allows. Any thread may call this. */
    void wake();

    /** Says, during {@code nextTuple}, that no further call is needed until {@link #wake()} or a callback. */
    void rest();

    /** The task's {@code topology.max.spout.pending} now, which a rebalance may change; 0 for no limit. */
    int maxPending();
}
