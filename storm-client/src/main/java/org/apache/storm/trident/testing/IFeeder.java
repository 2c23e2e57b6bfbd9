package org.apache.storm.trident.testing;

/** A spout that a test hands tuples to. */
public interface IFeeder {
    /** Emits a list of tuples as one batch, and returns when that has committed. */
    void feed(Object tuples);
}
