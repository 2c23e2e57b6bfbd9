package org.apache.storm.streams.operations.mappers;

import io.gale.streams.value.Parts;
import org.apache.storm.tuple.Tuple;

/** Takes one of a tuple's values. */
public class ValueMapper<T> implements TupleValueMapper<T> {
    private static final long serialVersionUID = 1L;

    private final int index;

    /** Takes the value at this position, from 0. */
    public ValueMapper(int index) {
        this.index = index;
    }

    @Override
    public T apply(Tuple input) {
        return Parts.cast(input.getValue(index));
    }
}
