package org.apache.storm.trident.operation;

import java.io.Serializable;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Values;

/** Replaces each tuple with another. */
public interface MapFunction extends Serializable {
    /** The values that take the tuple's place. */
    Values execute(TridentTuple input);
}
