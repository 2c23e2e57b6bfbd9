package org.apache.storm.trident.state;

/** What a state stores beside each value, and so which retries it survives. */
public enum StateType {
    /** Nothing. A repeated batch is applied again. */
    NON_TRANSACTIONAL,
    /** The txid. A repeated batch is skipped, so it must have the same tuples. */
    TRANSACTIONAL,
    /** The txid and the value before. A repeated batch replaces its earlier try. */
    OPAQUE
}
