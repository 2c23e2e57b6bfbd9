package io.gale.task;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a hash map tell keys apart as a grouping does. Equal arrays reach one task, so they are one key there too,
 * though Java compares them by identity.
 */
public final class ArrayKeys {
    private ArrayKeys() {}

    /** What to look a key up by: the key itself, unless it is an array or a list with one in it. */
    public static Object wrap(Object key) {
        return holdsArray(key) ? new ByContent(key) : key;
    }

    /** The key that was wrapped. */
    public static Object unwrap(Object wrapped) {
        return wrapped instanceof ByContent content ? content.key : wrapped;
    }

    private static boolean holdsArray(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Number) {
            return false; // Most keys, and quicker to rule out than an interface.
        }
        if (value instanceof List<?> parts) {
            for (Object part : parts) {
                if (holdsArray(part)) {
                    return true;
                }
            }
        }
        return value.getClass().isArray();
    }

    private static final class ByContent {
        private final Object key;
        private final Object[] content;

        ByContent(Object key) {
            this.key = key;
            content = new Object[] {listsAsArrays(key)};
        }

        private static Object listsAsArrays(Object value) {
            return value instanceof List<?> parts
                    ? parts.stream().map(ByContent::listsAsArrays).toArray()
                    : value;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ByContent that && Arrays.deepEquals(content, that.content);
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(content);
        }
    }
}
