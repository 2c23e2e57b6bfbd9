package io.gale.multilang;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a child is shown of a topology's own objects: the fields that are public or have a public getter. */
final class Beans {
    /** By name, a field or its getter. */
    private static final ClassValue<Map<String, AccessibleObject>> PROPERTIES = new ClassValue<>() {
        @Override
        protected Map<String, AccessibleObject> computeValue(Class<?> type) {
            Map<String, AccessibleObject> found = new LinkedHashMap<>();
            // The JDK's classes are in named modules.
            for (Class<?> owner = type; owner != null && !owner.getModule().isNamed(); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    accessTo(field)
                            .filter(AccessibleObject::trySetAccessible)
                            .ifPresent(access -> found.putIfAbsent(field.getName(), access));
                }
            }
            return found;
        }
    };

    private Beans() {}

    static boolean hasProperties(Class<?> type) {
        return !PROPERTIES.get(type).isEmpty();
    }

    static Map<String, @Nullable Object> properties(Object bean) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        PROPERTIES.get(bean.getClass()).forEach((name, access) -> {
            try {
                values.put(name, access instanceof Method getter ? getter.invoke(bean) : ((Field) access).get(bean));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(
                        "Cannot read " + name + " of a " + bean.getClass().getName(), e);
            }
        });
        return values;
    }

    private static Optional<AccessibleObject> accessTo(Field field) {
        if (Modifier.isStatic(field.getModifiers())) {
            return Optional.empty();
        }
        if (Modifier.isPublic(field.getModifiers())) {
            return Optional.of(field);
        }
        String name = field.getName();
        String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        List<String> getters =
                field.getDeclaringClass().isRecord() ? List.of(name) : List.of("get" + capitalized, "is" + capitalized);
        return Arrays.stream(field.getDeclaringClass().getMethods())
                .filter(method -> method.getParameterCount() == 0 && getters.contains(method.getName()))
                .map(AccessibleObject.class::cast)
                .findFirst();
    }
}
