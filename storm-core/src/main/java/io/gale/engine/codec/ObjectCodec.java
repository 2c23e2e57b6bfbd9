package io.gale.engine.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.engine.flow.Frame;
import io.gale.engine.tuple.Origin;
import io.gale.serialization.Kryos;
import io.gale.serialization.ValueInput;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Kryo, for the values that a frame has no tag for. One thread at a time uses it. */
public final class ObjectCodec {
    private static final List<Class<?>> TAGGED =
            List.of(String.class, Long.class, Integer.class, Double.class, Boolean.class, byte[].class);
    private static final int KEPT_BUFFER_BYTES = 1 << 20;

    private final Supplier<Kryo> factory;
    private final boolean tagsAllowed;
    private Kryo kryo;
    private Output output = newOutput();

    public ObjectCodec(Supplier<Kryo> factory) {
        this.factory = factory;
        Kryo made = factory.get();
        kryo = made;
        tagsAllowed = TAGGED.stream().noneMatch(type -> Kryos.isCustomized(made, type));
    }

    /** False if the user has a serializer for a tagged type; then everything goes through Kryo. */
    boolean tagsAllowed() {
        return tagsAllowed;
    }

    /** Serializes a value into a buffer that is good until the next call. */
    Output write(Object value, Origin origin) {
        Output into = output;
        into.reset();
        try {
            kryo.writeClassAndObject(into, value);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            throw spoiled("send", value.getClass().toString(), origin, e);
        } finally {
            if (into.getBuffer().length > KEPT_BUFFER_BYTES) {
                output = newOutput();
            }
        }
        return into;
    }

    @Nullable
    Object read(byte[] data, int offset, int length, Origin origin) {
        try {
            return kryo.readClassAndObject(new ValueInput(data, offset, length));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            throw spoiled("receive", typeOf(new ValueInput(data, offset, length)), origin, e);
        }
    }

    private String typeOf(Input input) {
        try {
            kryo.reset();
            return kryo.readClass(input).getType().toString();
        } catch (RuntimeException | LinkageError e) {
            return "an unknown class";
        }
    }

    /** An exception can leave Kryo halfway through an object graph, so it is replaced. */
    private BadValueException spoiled(String verb, String type, Origin origin, Throwable cause) {
        kryo = factory.get();
        return new BadValueException(verb, type, origin, cause);
    }

    private static Output newOutput() {
        return new Output(256, Frame.MAX_TUPLE_BYTES);
    }
}
