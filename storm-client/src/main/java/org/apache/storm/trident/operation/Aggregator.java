package org.apache.storm.trident.operation;

import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.trident.tuple.TridentTuple;

/**
 * Folds the tuples of one batch, in one partition or group.
 *
 * @param <T> what it has gathered so far
 */
public interface Aggregator<T> extends Operation {
    /** Starts a batch. The id is a {@link TransactionAttempt}, or on a DRPC stream another {@link IBatchID}. */
    T init(Object batchId, TridentCollector collector);

    /** Takes in one tuple. */
    void aggregate(T val, TridentTuple tuple, TridentCollector collector);

    /** Ends the batch. */
    void complete(T val, TridentCollector collector);
}
