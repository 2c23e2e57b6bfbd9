package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.function.Function;

/** Carries a value as another that is easier to write. */
final class Surrogate<T, S> extends Serializer<T> {
    private final Function<T, S> toSurrogate;
    private final Function<S, T> fromSurrogate;

    Surrogate(Function<T, S> toSurrogate, Function<S, T> fromSurrogate) {
        this.toSurrogate = toSurrogate;
        this.fromSurrogate = fromSurrogate;
    }

    @Override
    public void write(Kryo kryo, Output output, T value) {
        kryo.writeClassAndObject(output, toSurrogate.apply(value));
    }

    @SuppressWarnings("unchecked") // write put an S there
    @Override
    public T read(Kryo kryo, Input input, Class<? extends T> type) {
        return fromSurrogate.apply((S) kryo.readClassAndObject(input));
    }
}
