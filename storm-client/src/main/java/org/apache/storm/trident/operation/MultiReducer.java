package org.apache.storm.trident.operation;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.trident.tuple.TridentTuple;

/**
 * Folds the tuples that several streams have in one batch and partition.
 *
 * @param <T> what it has gathered so far
 */
public interface MultiReducer<T> extends Serializable {
    /** Called on the worker, before the first tuple. */
    void prepare(Map<String, Object> conf, TridentMultiReducerContext context);

    /** Starts a batch. */
    T init(TridentCollector collector);

    /** Takes in one tuple of the stream at that index. */
    void execute(T state, int streamIndex, TridentTuple input, TridentCollector collector);

    /** Ends the batch. */
    void complete(T state, TridentCollector collector);

    /** Called when the task stops in good order. */
    void cleanup();
}
