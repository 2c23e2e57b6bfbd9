package org.apache.storm.trident.operation;

import java.io.Serializable;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Values;

/** Replaces each tuple with any number of others. */
public interface FlatMapFunction extends Serializable {
    /** The tuples that take this one's place. */
    Iterable<Values> execute(TridentTuple input);
}
