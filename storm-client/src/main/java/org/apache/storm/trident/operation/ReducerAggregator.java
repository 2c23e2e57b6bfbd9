package org.apache.storm.trident.operation;

import java.io.Serializable;
import org.apache.storm.trident.tuple.TridentTuple;

/** An aggregation that takes tuples one after another. All of them cross the network first. */
public interface ReducerAggregator<T> extends Serializable {
    /** The value before the first tuple. */
    T init();

    /** The value after one more tuple. */
    T reduce(T curr, TridentTuple tuple);
}
