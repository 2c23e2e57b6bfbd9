package org.apache.storm.topology;

import org.apache.storm.state.State;

/** A windowed bolt with state. Its windows are checkpointed with that state, and go on after a restart. */
public interface IStatefulWindowedBolt<T extends State> extends IStatefulComponent<T>, IWindowedBolt {
    /** Whether inputs are acked at the next commit, and not when they leave the window. */
    default boolean isPersistent() {
        return false;
    }

    /** How many tuples Storm would keep in memory. Gale keeps the whole window there, and reports a larger one. */
    default long maxEventsInMemory() {
        return 1_000_000;
    }
}
