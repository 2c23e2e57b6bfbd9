package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Constructor;

/** Carries a record by its fields, since an accessor may be overridden, and rebuilds it with its constructor. */
final class RecordSerializer extends Serializer<Object> {
    private final OwnFields fields;
    private final Constructor<?> canonical;

    RecordSerializer(Class<?> type) {
        fields = OwnFields.of(type);
        try {
            canonical = type.getDeclaredConstructor(fields.types());
        } catch (NoSuchMethodException e) {
            throw new LinkageError("Every record has a canonical constructor", e);
        }
        canonical.setAccessible(true);
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        fields.write(kryo, output, value);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        try {
            return canonical.newInstance(fields.read(kryo, input));
        } catch (ReflectiveOperationException e) {
            throw new KryoException("Cannot rebuild a " + type.getName(), e);
        }
    }
}
