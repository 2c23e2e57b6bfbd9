package org.apache.storm.spout;

/** A spout that reads its messages with a {@link Scheme}. */
public interface ISchemableSpout {
    /** The scheme in use. */
    Scheme getScheme();

    /** Replaces the scheme. */
    void setScheme(Scheme scheme);
}
