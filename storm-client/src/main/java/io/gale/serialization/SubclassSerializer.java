package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** Carries a user's subclass of one of the JDK's collections: its own fields, then any contents that the JDK holds. */
final class SubclassSerializer extends Serializer<Object> {
    private final OwnFields fields;
    private final boolean hasContents;

    SubclassSerializer(Class<?> type, boolean hasContents) {
        this.fields = OwnFields.of(type);
        this.hasContents = hasContents;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        fields.write(kryo, output, value);
        if (hasContents) {
            Object shape = Containers.shapeOf(value);
            if (shape != null && !shape.equals(Containers.shapeOf(kryo.newInstance(value.getClass())))) {
                throw Refusal.of(value.getClass(), "its constructor without arguments gives another order or capacity")
                        .exception();
            }
            Containers.writeContents(kryo, output, value);
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        Object value = kryo.newInstance(type);
        kryo.reference(value);
        fields.readInto(kryo, input, value);
        return hasContents ? Containers.readContents(kryo, input, value) : value;
    }
}
