package org.apache.storm.trident.operation.builtin;

import java.util.Objects;
import org.apache.storm.trident.operation.BaseFilter;
import org.apache.storm.trident.tuple.TridentTuple;

/** Keeps the tuples whose input fields are all equal. */
public class Equals extends BaseFilter {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean isKeep(TridentTuple tuple) {
        return tuple.stream().allMatch(value -> Objects.equals(value, tuple.get(0)));
    }
}
