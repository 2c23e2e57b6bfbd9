package io.gale.streams.value;

import io.gale.state.Immutables;
import java.io.Serializable;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Hands out copies of a value, so that a function which changes its accumulator in place mixes no keys or windows. */
public final class InitialValue<T> implements Serializable {
    private static final long serialVersionUID = 1L;
    private final T value;
    private transient byte @Nullable [] serialized;

    public InitialValue(T value) {
        this.value = value;
    }

    /** A value that nobody else has, unless it cannot be changed. */
    public T get() {
        if (!(value instanceof Serializable) || Immutables.includes(value)) {
            return value;
        }
        if (serialized == null) {
            serialized = Utils.javaSerialize(value);
        }
        return Parts.cast(Utils.javaDeserialize(serialized, Object.class));
    }
}
