package org.apache.storm.trident.operation;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.trident.tuple.TridentTuple;

/**
 * Folds the tuples that several streams have for one key in one batch. What it emits does not get the key added.
 *
 * @param <T> what it has gathered so far
 */
public interface GroupedMultiReducer<T> extends Serializable {
    /** Called on the worker, before the first tuple. */
    void prepare(Map<String, Object> conf, TridentMultiReducerContext context);

    /** Starts a group. */
    T init(TridentCollector collector, TridentTuple group);

    /** Takes in one tuple of the stream at that index. */
    void execute(T state, int streamIndex, TridentTuple group, TridentTuple input, TridentCollector collector);

    /** Ends the group. */
    void complete(T state, TridentTuple group, TridentCollector collector);

    /** Called when the task stops in good order. */
    void cleanup();
}
