package io.gale.task;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hashes grouping keys so that equal keys agree in every JVM.
 *
 * <p>Folding {@code 31 * h + of(value)} from 1 gives {@link Arrays#deepHashCode} wherever that is itself the same in
 * every JVM, so keys reach the tasks that they reach on Storm. Enums and classes, which Java hashes by address, are
 * hashed by name.
 */
public final class KeyHash {
    private static final ClassValue<ToIntFunction<Object>> HASHERS = new ClassValue<>() {
        @Override
        protected ToIntFunction<Object> computeValue(Class<?> type) {
            return hasherOf(type);
        }
    };

    private KeyHash() {}

    /**
     * The hash of one grouping value.
     *
     * @throws IllegalArgumentException if the value, or a part of it, has only an identity hash
     */
    public static int of(@Nullable Object value) {
        if (value instanceof String text) {
            return text.hashCode();
        }
        if (value instanceof Long number) {
            return number.hashCode();
        }
        if (value instanceof Integer number) {
            return number;
        }
        return value == null ? 0 : HASHERS.get(value.getClass()).applyAsInt(value);
    }

    private static ToIntFunction<Object> hasherOf(Class<?> type) {
        if (type.isArray()) {
            return type.getComponentType().isPrimitive()
                    ? array -> Arrays.deepHashCode(new Object[] {array}) - 31
                    : array -> inOrder(Arrays.asList((Object[]) array));
        }
        if (Enum.class.isAssignableFrom(type)) {
            return constant -> ((Enum<?>) constant).name().hashCode();
        }
        if (type == Class.class) {
            return named -> ((Class<?>) named).getName().hashCode();
        }
        if (type == Optional.class) {
            return optional -> of(((Optional<?>) optional).orElse(null));
        }
        Method hashCode = hashCodeOf(type);
        if (hashCode.getDeclaringClass() == Object.class) {
            return value -> {
                throw new IllegalArgumentException("Cannot group by a " + type.getName()
                        + ": it has no hashCode() of its own, so equal keys would reach different tasks."
                        + " Give it equals() and hashCode(), or group by a field that has them.");
            };
        }
        if (type.isRecord()) {
            return RecordHash.mayBeGenerated(hashCode) ? new RecordHash(type) : Object::hashCode;
        }
        // These four interfaces prescribe their hash, so it can be computed from the parts.
        if (List.class.isAssignableFrom(type)) {
            return list -> inOrder((List<?>) list);
        }
        if (Set.class.isAssignableFrom(type)) {
            return set -> ((Set<?>) set).stream().mapToInt(KeyHash::of).sum();
        }
        if (Map.class.isAssignableFrom(type)) {
            return map -> ((Map<?, ?>) map)
                    .entrySet().stream().mapToInt(KeyHash::ofEntry).sum();
        }
        if (Map.Entry.class.isAssignableFrom(type) && type.getClassLoader() == null) {
            return entry -> ofEntry((Map.Entry<?, ?>) entry);
        }
        return Object::hashCode;
    }

    private static Method hashCodeOf(Class<?> type) {
        try {
            return type.getMethod("hashCode");
        } catch (NoSuchMethodException e) {
            throw new LinkageError("Every class has hashCode()", e);
        }
    }

    private static int inOrder(List<?> values) {
        int hash = 1;
        for (Object value : values) {
            hash = 31 * hash + of(value);
        }
        return hash;
    }

    private static int ofEntry(Map.Entry<?, ?> entry) {
        return of(entry.getKey()) ^ of(entry.getValue());
    }
}
