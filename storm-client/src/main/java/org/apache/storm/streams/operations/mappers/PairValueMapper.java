package org.apache.storm.streams.operations.mappers;

import io.gale.streams.value.Parts;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.operations.PairFunction;
import org.apache.storm.tuple.Tuple;

/** Takes two of a tuple's values, as a key and a value. */
public class PairValueMapper<K, V> implements TupleValueMapper<Pair<K, V>>, PairFunction<Tuple, K, V> {
    private static final long serialVersionUID = 1L;

    private final int keyIndex;
    private final int valueIndex;

    /** Takes the values at these positions, from 0. */
    public PairValueMapper(int keyIndex, int valueIndex) {
        this.keyIndex = keyIndex;
        this.valueIndex = valueIndex;
    }

    @Override
    public Pair<K, V> apply(Tuple input) {
        return Pair.of(Parts.cast(input.getValue(keyIndex)), Parts.cast(input.getValue(valueIndex)));
    }
}
