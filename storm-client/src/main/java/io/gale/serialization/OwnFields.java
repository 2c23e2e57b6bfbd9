package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The instance fields that a class has from outside the JDK, in an order that is the same in every JVM. */
final class OwnFields {
    private final List<Field> fields;

    private OwnFields(List<Field> fields) {
        this.fields = fields;
        fields.forEach(field -> field.setAccessible(true));
    }

    /** Those that are not transient. A record's are in the order of its components. */
    static OwnFields of(Class<?> type) {
        Stream<Field> fields =
                UserClasses.instanceFields(type).filter(field -> !Modifier.isTransient(field.getModifiers()));
        if (type.isRecord()) {
            List<String> names = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            return new OwnFields(fields.sorted(Comparator.comparingInt(field -> names.indexOf(field.getName())))
                    .toList());
        }
        return new OwnFields(
                fields.sorted(Comparator.comparing(Field::toString)).toList());
    }

    Class<?>[] types() {
        return fields.stream().map(Field::getType).toArray(Class<?>[]::new);
    }

    void write(Kryo kryo, Output output, Object owner) {
        for (Field field : fields) {
            try {
                kryo.writeClassAndObject(output, field.get(owner));
            } catch (IllegalAccessException e) {
                throw new KryoException(e);
            } catch (KryoException e) {
                e.addTrace(field.getName() + " (" + owner.getClass().getName() + ")");
                throw e;
            }
        }
    }

    Object[] read(Kryo kryo, Input input) {
        Object[] values = new Object[fields.size()];
        Arrays.setAll(values, i -> kryo.readClassAndObject(input));
        return values;
    }

    void readInto(Kryo kryo, Input input, Object owner) {
        try {
            for (Field field : fields) {
                field.set(owner, kryo.readClassAndObject(input));
            }
        } catch (IllegalAccessException e) {
            throw new KryoException(e);
        }
    }
}
