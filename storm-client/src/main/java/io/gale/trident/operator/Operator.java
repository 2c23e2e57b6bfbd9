package io.gale.trident.operator;

import java.io.Serializable;
import org.apache.storm.trident.spout.IBatchID;

/** One node of a Trident graph. Each task has its own copy, which only that task's thread uses. */
public interface Operator extends Serializable {
    /** Called once, before the first batch. */
    default void prepare(Host host) {}

    /** Starts one try at one batch. Several may be open at once. */
    Step begin(IBatchID batch, Sink out);

    /** Whether it changes what outlives a batch, and so must finish in the batch's turn to commit. */
    default boolean commits() {
        return false;
    }

    /** Called when the task stops in good order. */
    default void cleanup() {}
}
