package io.gale.examples.benchmark.meter;

/** What a {@link Meter} counts. */
public enum Count {
    /** Tuples that the sources emitted. */
    SENT,
    /** How many arrivals at the sinks those must cause. */
    EXPECTED,
    /** The checksum that those arrivals must have. */
    EXPECTED_CHECKSUM,
    /** Tuples that the sources emitted with a message id. */
    TRACKED,
    ACKED,
    FAILED,
    ARRIVED,
    ARRIVED_CHECKSUM
}
