package io.gale.task;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Hashes a record as the JDK does, but with {@link KeyHash} for its components. */
final class RecordHash implements ToIntFunction<Object> {
    private final Field[] components;

    RecordHash(Class<?> type) {
        components = Arrays.stream(type.getRecordComponents())
                .map(RecordHash::fieldOf)
                .toArray(Field[]::new);
    }

    /**
     * Whether the compiler wrote a record's {@code hashCode}. It marks its own final, which authors have no reason to
     * do in a final class; one that does is hashed by its components.
     */
    static boolean isGenerated(Method hashCode) {
        Class<?> type = hashCode.getDeclaringClass();
        return Modifier.isFinal(hashCode.getModifiers())
                && type.getModule().isOpen(type.getPackageName(), RecordHash.class.getModule());
    }

    @Override
    public int applyAsInt(Object value) {
        int hash = 0;
        try {
            for (Field component : components) {
                hash = 31 * hash + KeyHash.of(component.get(value));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("The fields were made accessible", e);
        }
        return hash;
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
