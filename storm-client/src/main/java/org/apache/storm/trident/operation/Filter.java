package org.apache.storm.trident.operation;

import org.apache.storm.trident.tuple.TridentTuple;

/** Keeps some tuples and drops the others. */
public interface Filter extends EachOperation {
    /** Whether the tuple goes on. */
    boolean isKeep(TridentTuple tuple);
}
