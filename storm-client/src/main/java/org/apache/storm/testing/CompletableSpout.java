package org.apache.storm.testing;

/** A spout that comes to an end, so that {@code Testing.completeTopology} can wait for it. */
public interface CompletableSpout {
    /** Whether every tuple has been acked or failed. It is asked of a copy that was never opened. */
    boolean isExhausted();

    /** Called on that copy after the topology has been killed. */
    default void clean() {}

    /** Called on that copy before the topology is submitted. */
    default void startup() {}
}
