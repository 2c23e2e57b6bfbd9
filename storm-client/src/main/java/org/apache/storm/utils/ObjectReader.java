package org.apache.storm.utils;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of settings. One that cannot be converted is an {@link IllegalArgumentException}. */
public class ObjectReader {
    /** A lone string, or the text of each item that is not null. Null is an empty list. */
    public static List<String> getStrings(@Nullable Object value) {
        List<String> texts = new ArrayList<>();
        if (value instanceof String text) {
            texts.add(text);
        } else if (value instanceof Collection<?> items) {
            items.stream().filter(item -> item != null).forEach(item -> texts.add(item.toString()));
        } else if (value != null) {
            throw cannotRead(value, "a list of strings");
        }
        return texts;
    }

    /** The text of any value but null. */
    public static String getString(@Nullable Object value) {
        if (value == null) {
            throw cannotRead(null, "a string");
        }
        return value.toString();
    }

    /** A string, or the default for null. */
    public static @Nullable String getString(@Nullable Object value, @Nullable String defaultValue) {
        if (value == null || value instanceof String) {
            return value == null ? defaultValue : (String) value;
        }
        throw cannotRead(value, "a string");
    }

    /** A whole number that fits an int, or its text. */
    public static Integer getInt(@Nullable Object value) {
        if (value instanceof String text) {
            return Integer.valueOf(text);
        }
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            Number number = (Number) value;
            if (number.intValue() == number.longValue()) {
                return number.intValue();
            }
        }
        throw cannotRead(value, "an int");
    }

    /** As {@link #getInt(Object)}, with a default for null. */
    public static @Nullable Integer getInt(@Nullable Object value, @Nullable Integer defaultValue) {
        return value == null ? defaultValue : getInt(value);
    }

    /** Any number, cut to a long, or the text of a long. Null stays null. */
    public static @Nullable Long getLong(@Nullable Object value) {
        return getLong(value, null);
    }

    /** As {@link #getLong(Object)}, with a default for null. */
    public static @Nullable Long getLong(@Nullable Object value, @Nullable Long defaultValue) {
        if (value == null) {
            return defaultValue;
        }
        if (value instanceof Number number) {
            return number.longValue();
        }
        if (value instanceof String text) {
            return Long.valueOf(text);
        }
        throw cannotRead(value, "a long");
    }

    /** Any number. */
    public static Double getDouble(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw cannotRead(value, "a double");
    }

    /** Any number, or the default for null. */
    public static @Nullable Double getDouble(@Nullable Object value, @Nullable Double defaultValue) {
        return value == null ? defaultValue : getDouble(value);
    }

    /** A boolean, or the default for null. */
    public static boolean getBoolean(@Nullable Object value, boolean defaultValue) {
        if (value == null || value instanceof Boolean) {
            return value == null ? defaultValue : (Boolean) value;
        }
        throw cannotRead(value, "a boolean");
    }

    private static IllegalArgumentException cannotRead(@Nullable Object value, String wanted) {
        String found = value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + value;
        return new IllegalArgumentException("Cannot read " + found + " as " + wanted);
    }
}
