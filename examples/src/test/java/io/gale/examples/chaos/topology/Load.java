package io.gale.examples.chaos.topology;

import java.io.Serializable;

/**
 * How hard the topology works.
 *
 * @param perSecond how many numbers the spout offers; those that are held back stay on offer
 * @param sinkMillis how long a sink sleeps over each
 */
public record Load(int perSecond, int paddingBytes, int sinkMillis) implements Serializable {
    /** Enough that every fault finds tuples on their way, and little enough to leave the CPU to the recovery. */
    public static final Load LIGHT = new Load(200, 16, 2);
}
