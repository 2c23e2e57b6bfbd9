package org.apache.storm.trident.operation;

import java.io.Serializable;
import org.apache.storm.trident.tuple.TridentTuple;

/** An aggregation whose parts can be combined in any order, so most of it is done before tuples cross the network. */
public interface CombinerAggregator<T> extends Serializable {
    /** The value of one tuple. */
    T init(TridentTuple tuple);

    /** The value of two parts together. */
    T combine(T val1, T val2);

    /** The value of no tuples. */
    T zero();
}
