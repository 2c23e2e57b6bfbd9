package io.gale.task;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** Hashes a record as the JDK does, but with {@link KeyHash} for its components. */
final class RecordHash implements ToIntFunction<Object> {
    private final Field[] components;

    RecordHash(Class<?> type) {
        components = Arrays.stream(type.getRecordComponents())
                .map(RecordHash::fieldOf)
                .toArray(Field[]::new);
    }

    /** Whether the compiler may have written a record's {@code hashCode}: it marks its own final. */
    static boolean mayBeGenerated(Method hashCode) {
        Class<?> type = hashCode.getDeclaringClass();
        return Modifier.isFinal(hashCode.getModifiers())
                && type.getModule().isOpen(type.getPackageName(), RecordHash.class.getModule());
    }

    @Override
    public int applyAsInt(Object value) {
        int portable = 0;
        int generated = 0;
        try {
            for (Field component : components) {
                generated = 31 * generated + Objects.hashCode(component.get(value));
            }
            int own = value.hashCode();
            if (own != generated) {
                return own; // its author wrote it after all, and equals may ignore what the components hold
            }
            for (Field component : components) {
                portable = 31 * portable + KeyHash.of(component.get(value));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("The fields were made accessible", e);
        }
        return portable;
    }

    private static Field fieldOf(RecordComponent component) {
        try {
            Field field = component.getDeclaringRecord().getDeclaredField(component.getName());
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("Every record component has a field", e);
        }
    }
}
