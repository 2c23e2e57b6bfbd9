package org.apache.storm.trident.state;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A state, and how many partitions it must have. */
public class StateSpec implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Makes the partitions. */
    public StateFactory stateFactory;

    /** The number of tasks, whatever the parallelism hints say. Null leaves it to them. */
    public @Nullable Integer requiredNumPartitions;

    public StateSpec(StateFactory stateFactory) {
        this.stateFactory = stateFactory;
    }
}
