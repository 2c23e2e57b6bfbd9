package org.apache.storm.spout;

/** A spout that reads its messages with a {@link MultiScheme}. */
public interface IMultiSchemableSpout {
    /** The scheme in use. */
    MultiScheme getScheme();

    /** Replaces the scheme. */
    void setScheme(MultiScheme scheme);
}
