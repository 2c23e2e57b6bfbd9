package io.gale.examples.hashtags.topology;

import java.util.Objects;
import org.apache.storm.tuple.Tuple;

final class Tuples {
    private Tuples() {}

    /** The value of a field that is never null. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bolt that declares a field fixes its type.
    static <T> T get(Tuple tuple, String field) {
        return (T) Objects.requireNonNull(tuple.getValueByField(field), field);
    }
}
