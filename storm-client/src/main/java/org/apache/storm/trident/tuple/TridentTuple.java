package org.apache.storm.trident.tuple;

import java.io.Serializable;
import java.util.List;
import org.apache.storm.tuple.ITuple;

/** The fields that an operation asked for, in that order. It cannot be changed, and may be kept. */
public interface TridentTuple extends ITuple, List<Object> {
    /** Makes tuples that all have the same fields. */
    interface Factory extends Serializable {
        /** The names of those fields. */
        List<String> getOutputFields();
    }
}
