package io.gale.trident.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.shaded.gson.Strictness;
import io.gale.shaded.gson.stream.JsonReader;
import io.gale.text.Json;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** UTF-8 JSON as Storm's Trident writes it: an object of the user's is a map of the fields that it exposes. */
public final class StoredJson {
    private static final int MAX_DEPTH = 100;
    private static final int EXCERPT_CHARS = 200;

    private static final ClassValue<List<Field>> EXPOSED = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return exposedFields(type);
        }
    };

    private StoredJson() {}

    public static String text(@Nullable Object value) {
        return Json.write(plain(value, 0));
    }

    public static byte[] write(@Nullable Object value) {
        return text(value).getBytes(UTF_8);
    }

    /**
     * Reads one value.
     *
     * @throws IllegalArgumentException if it is not strictly JSON, so that damage is never taken for a string
     */
    public static @Nullable Object read(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        try (JsonReader strict = new JsonReader(new StringReader(text))) {
            strict.setStrictness(Strictness.STRICT);
            strict.skipValue();
        } catch (IOException e) {
            throw new IllegalArgumentException(excerpt(bytes) + " is not JSON", e);
        }
        return Json.parse(text);
    }

    /** The start of stored bytes, for a message. */
    public static String excerpt(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return "'" + (text.length() > EXCERPT_CHARS ? text.substring(0, EXCERPT_CHARS) + "..." : text) + "'";
    }

    private static @Nullable Object plain(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("A value contains itself, or is nested over " + MAX_DEPTH + " deep");
        }
        if (value instanceof Object[] array) {
            return plain(Arrays.asList(array), depth);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(item -> plain(item, depth + 1)).toList();
        }
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> members.put(key, plain(member, depth + 1)));
            return members;
        }
        if (value == null || value instanceof Number || value instanceof Enum || !isUsers(value.getClass())) {
            return value;
        }
        for (Field field : EXPOSED.get(value.getClass())) {
            try {
                members.put(field.getName(), plain(field.get(value), depth + 1));
            } catch (IllegalAccessException e) {
                throw new LinkageError("It was made accessible", e);
            }
        }
        return members;
    }

    private static List<Field> exposedFields(Class<?> type) {
        List<Field> exposed = new ArrayList<>();
        for (Class<?> owner = type; isUsers(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (!Modifier.isStatic(modifiers) && (Modifier.isPublic(modifiers) || hasGetter(type, field))) {
                    field.setAccessible(true);
                    exposed.add(field);
                }
            }
        }
        return exposed;
    }

    private static boolean hasGetter(Class<?> type, Field field) {
        return type.isRecord()
                || Arrays.stream(type.getMethods())
                        .anyMatch(method -> method.getParameterCount() == 0
                                && (method.getName().equalsIgnoreCase("get" + field.getName())
                                        || method.getName().equalsIgnoreCase("is" + field.getName())));
    }

    private static boolean isUsers(Class<?> type) {
        return !type.getModule().isNamed();
    }
}
