package org.apache.storm.trident.state;

import java.util.List;
import org.apache.storm.trident.operation.EachOperation;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Reads a state for all the tuples that a batch has in one partition. */
public interface QueryFunction<S extends State, T> extends EachOperation {
    /** Returns one result for each tuple, in order. */
    List<T> batchRetrieve(S state, List<TridentTuple> args);

    /** Emits what is to be appended to one tuple. */
    void execute(TridentTuple tuple, T result, TridentCollector collector);
}
