package io.gale.streams.run;

import static io.gale.streams.value.Parts.cast;

import io.gale.task.DetachedTuple;
import java.util.List;
import org.apache.storm.streams.Pair;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** How the values of a stream travel in tuples. */
public enum Form {
    /** The value is a spout's tuple itself. */
    TUPLE,
    /** The value is in the field {@code value}. */
    VALUE,
    /** The value is a pair, in the fields {@code key} and {@code value}. */
    PAIR;

    public static final String KEY_FIELD = "key";
    public static final String VALUE_FIELD = "value";

    Object read(Tuple input) {
        return switch (this) {
            case TUPLE -> input;
            case VALUE -> cast(input.getValue(0));
            case PAIR -> Pair.of(cast(input.getValue(0)), cast(input.getValue(1)));
        };
    }

    /** The fields of what a bolt emits. */
    public List<String> fields() {
        return this == PAIR ? List.of(KEY_FIELD, VALUE_FIELD) : List.of(VALUE_FIELD);
    }

    Values write(Object value) {
        return this == PAIR && value instanceof Pair<?, ?> pair
                ? new Values(pair.getFirst(), portable(pair.getSecond()))
                : new Values(portable(value));
    }

    private static Object portable(Object value) {
        return value instanceof Tuple tuple ? DetachedTuple.of(tuple) : value;
    }
}
