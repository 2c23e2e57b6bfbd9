package org.apache.storm.trident.operation;

import org.apache.storm.trident.Stream;

/** A reusable run of operations. */
public interface Assembly {
    /** Adds the operations to a stream, and returns their output. */
    Stream apply(Stream input);
}
