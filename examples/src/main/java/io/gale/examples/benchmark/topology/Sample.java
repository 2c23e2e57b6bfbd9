package io.gale.examples.benchmark.topology;

import java.io.Serializable;
import java.util.Random;

/**
 * A value for a {@link Source} to emit, and what the sinks must see of it.
 *
 * @param arrivals how many tuples it makes arrive at the sinks
 * @param digest the sum of the digests that the sinks take of those
 */
public record Sample(Object value, int arrivals, long digest) {
    /** Makes the samples that a source cycles through, so that making values is no part of what is measured. */
    public interface Maker extends Serializable {
        Sample make(Random random);
    }
}
