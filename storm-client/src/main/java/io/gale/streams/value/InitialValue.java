package io.gale.streams.value;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Hands out copies of a value, so that a function which changes its accumulator in place mixes no keys or windows. */
public final class InitialValue<T> implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class);

    private final T value;
    private transient byte @Nullable [] serialized;

    public InitialValue(T value) {
        this.value = value;
    }

    /** A value that nobody else has, unless it cannot be changed. */
    public T get() {
        if (!(value instanceof Serializable) || value instanceof Enum || IMMUTABLE.contains(value.getClass())) {
            return value;
        }
        if (serialized == null) {
            serialized = Utils.javaSerialize(value);
        }
        return Parts.cast(Utils.javaDeserialize(serialized, Object.class));
    }
}
