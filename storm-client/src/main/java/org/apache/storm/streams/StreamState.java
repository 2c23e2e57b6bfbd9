package org.apache.storm.streams;

import java.io.Serializable;

/** The checkpointed state that {@link PairStream#updateStateByKey} keeps. {@link Stream#stateQuery} reads it. */
public class StreamState<K, V> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient PairStream<K, V> updates;

    StreamState(PairStream<K, V> updates) {
        this.updates = updates;
    }

    /** A stream of each key with its new state, after each update. */
    public PairStream<K, V> toPairStream() {
        return updates;
    }
}
