package org.apache.storm.testing;

import java.io.Serializable;

/** Hears of a {@link FeederSpout}'s acks and fails. It is serialized with the spout. */
public interface AckFailDelegate extends Serializable {
    /** The tuple with this message id was fully processed. */
    void ack(Object id);

    /** The tuple with this message id failed or timed out. */
    void fail(Object id);
}
