package org.apache.storm.streams;

import io.gale.streams.value.Parts;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two values, such as a key and its value. Two pairs are equal if their values are. */
public final class Pair<T1, T2> implements Serializable {
    private static final long serialVersionUID = 1619932683829723244L;

    public final T1 value1;
    public final T2 value2;

    private Pair(T1 value1, T2 value2) {
        this.value1 = value1;
        this.value2 = value2;
    }

    /** A pair of two values, either of which may be null. */
    public static <T1, T2> Pair<T1, T2> of(T1 first, T2 second) {
        return new Pair<>(first, second);
    }

    /** The first value: in a {@link PairStream}, the key. */
    public T1 getFirst() {
        return value1;
    }

    /** The second value. */
    public T2 getSecond() {
        return value2;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pair<?, ?> pair
                && Objects.equals(value1, pair.value1)
                && Objects.equals(value2, pair.value2);
    }

    @Override
    public int hashCode() {
        return Parts.hash(value1, value2);
    }

    @Override
    public String toString() {
        return "(" + value1 + ", " + value2 + ")";
    }
}
