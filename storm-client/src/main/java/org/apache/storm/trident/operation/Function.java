package org.apache.storm.trident.operation;

import org.apache.storm.trident.tuple.TridentTuple;

/** Emits any number of value lists for a tuple. Each is appended to a copy of the tuple. */
public interface Function extends EachOperation {
    /** Handles one tuple. If it emits nothing, the tuple is dropped. */
    void execute(TridentTuple tuple, TridentCollector collector);
}
