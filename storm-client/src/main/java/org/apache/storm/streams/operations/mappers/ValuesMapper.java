package org.apache.storm.streams.operations.mappers;

import java.util.Arrays;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Takes any number of a tuple's values, as a list. */
public class ValuesMapper implements TupleValueMapper<Values> {
    private static final long serialVersionUID = 1L;

    private final int[] indices;

    /** Takes the values at these positions, from 0. */
    public ValuesMapper(int... indices) {
        this.indices = indices.clone();
    }

    @Override
    public Values apply(Tuple input) {
        return new Values(Arrays.stream(indices).mapToObj(input::getValue).toArray());
    }
}
