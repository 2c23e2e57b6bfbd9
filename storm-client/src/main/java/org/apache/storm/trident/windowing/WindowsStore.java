package org.apache.storm.trident.windowing;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds windows' tuples by key. If it outlives a worker, so do the windows. Values are lists of tuples' values. */
public interface WindowsStore extends Serializable {
    /** What separates the parts of a key. */
    String KEY_SEPARATOR = "|";

    /** A key's value, or null. */
    @Nullable
    Object get(String key);

    /** One value or null for each key, in order. */
    Iterable<Object> get(List<String> keys);

    /** Every key that has a value. */
    Iterable<String> getAllKeys();

    /** Sets a key's value. */
    void put(String key, Object value);

    /** Sets several. */
    void putAll(Collection<Entry> entries);

    /** Removes a key. */
    void remove(String key);

    /** Removes several. */
    void removeAll(Collection<String> keys);

    /** Called when the task stops in good order. */
    void shutdown();

    /** A key and its value, neither of them null. */
    class Entry implements Serializable {
        private static final long serialVersionUID = 1L;

        public final String key;
        public final Object value;

        public Entry(String key, Object value) {
            nonNullCheckForKey(key);
            nonNullCheckForValue(value);
            this.key = key;
            this.value = value;
        }

        /** Throws an {@link IllegalArgumentException} for null. */
        public static void nonNullCheckForKey(@Nullable Object key) {
            if (key == null) {
                throw new IllegalArgumentException("key argument can not be null");
            }
        }

        /** Throws an {@link IllegalArgumentException} for null. */
        public static void nonNullCheckForValue(@Nullable Object value) {
            if (value == null) {
                throw new IllegalArgumentException("value argument can not be null");
            }
        }
    }
}
