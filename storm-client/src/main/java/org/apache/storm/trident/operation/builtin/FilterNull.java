package org.apache.storm.trident.operation.builtin;

import org.apache.storm.trident.operation.BaseFilter;
import org.apache.storm.trident.tuple.TridentTuple;

/** Drops the tuples that have null in an input field. */
public class FilterNull extends BaseFilter {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean isKeep(TridentTuple tuple) {
        return tuple.indexOf(null) < 0;
    }
}
