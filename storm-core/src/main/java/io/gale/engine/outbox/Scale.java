package io.gale.engine.outbox;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Guesses how much memory a queued tuple keeps alive, so that a queue of large tuples is a short one. It looks at a few
 * dozen objects at most, and takes the first elements of a collection for the rest. A large object that it has met
 * lately, such as a schema or a model that every tuple refers to, counts as nothing.
 */
final class Scale {
    private static final int TUPLE_BYTES = 64;
    private static final int OBJECT_BYTES = 24;
    private static final int LARGE_BYTES = 4096;
    private static final int HEAVIEST_TUPLE = 1 << 30;
    private static final long NOT_FLAT = -1;

    private static final int LOOKS = 32;
    private static final int DEPTH = 5;
    private static final int ELEMENTS = 8;
    /** More than one tuple can add, so that its own parts never push out what it shares with the next. */
    private static final int REMEMBERED = 2 * LOOKS;

    private static final Set<Class<?>> PLAIN_CONTAINERS = Set.of(
            HashSet.class,
            LinkedHashSet.class,
            LinkedList.class,
            ArrayDeque.class,
            TreeSet.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            Arrays.asList().getClass(),
            List.of().getClass(),
            List.of(1).getClass(),
            Map.of().getClass(),
            Map.of(1, 1).getClass());

    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            try {
                return Stream.<@Nullable Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                        .flatMap(level -> Arrays.stream(level.getDeclaredFields()))
                        .filter(field -> !field.getType().isPrimitive())
                        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                        .filter(Field::trySetAccessible)
                        .toList();
            } catch (LinkageError missingType) {
                return List.of();
            }
        }
    };

    /** The identity hashes of the large objects met last. References would keep them alive. */
    private int[] met = {};

    private int nextMet;
    private int looksLeft;

    /** Counts only the texts, buffers and arrays of primitives that are values themselves, and so never too much. */
    static int weighSurface(@Nullable Object[] values) {
        long bytes = TUPLE_BYTES;
        for (Object value : values) {
            bytes += OBJECT_BYTES + (value == null ? 0 : Math.max(0, flatBytes(value)));
        }
        return (int) Math.min(bytes, HEAVIEST_TUPLE);
    }

    int weigh(@Nullable Object[] values) {
        looksLeft = LOOKS;
        long bytes = weighSurface(values);
        for (Object value : values) {
            if (value != null && flatBytes(value) == NOT_FLAT) {
                bytes += weigh(value, DEPTH);
            }
        }
        return (int) Math.min(bytes, HEAVIEST_TUPLE);
    }

    private long weigh(@Nullable Object value, int depth) {
        if (value == null) {
            return 0;
        }
        long flat = flatBytes(value);
        if ((flat == NOT_FLAT || flat >= LARGE_BYTES) && wasMet(value)) {
            meet(value);
            return 0;
        }
        long bytes = flat == NOT_FLAT ? Math.min(parts(value, depth), HEAVIEST_TUPLE) : flat;
        if (bytes >= LARGE_BYTES) {
            meet(value);
        }
        return OBJECT_BYTES + bytes;
    }

    private static long flatBytes(Object value) {
        if (value instanceof String text) {
            return text.length();
        } else if (value instanceof Long || value instanceof Integer || value instanceof Double) {
            return 0;
        } else if (value instanceof byte[] array) {
            return array.length;
        } else if (value instanceof ByteBuffer buffer) {
            return buffer.remaining();
        } else if (value.getClass().isArray() && !(value instanceof Object[])) {
            return (long) Long.BYTES * Array.getLength(value);
        }
        return NOT_FLAT;
    }

    private long parts(Object value, int depth) {
        if (value instanceof Object[] array) {
            return elements(Arrays.asList(array), Integer.BYTES, depth);
        } else if (value instanceof Map<?, ?> map && isPlain(map)) {
            return elements(map.values(), 3 * OBJECT_BYTES, depth);
        } else if (value instanceof Collection<?> all && isPlain(all)) {
            return elements(all, Integer.BYTES, depth);
        }
        return fields(value, depth);
    }

    /** Others may load their elements on demand, or take a lock, and so are weighed by their fields. */
    private static boolean isPlain(Object container) {
        return container instanceof ArrayList<?>
                || container instanceof HashMap<?, ?>
                || PLAIN_CONTAINERS.contains(container.getClass());
    }

    private long elements(Collection<?> all, int bytesForEach, int depth) {
        long bytes = 0;
        int weighed = 0;
        try {
            for (Iterator<?> each = all.iterator(); weighed < ELEMENTS && each.hasNext() && mayLook(depth); weighed++) {
                bytes += weigh(each.next(), depth - 1);
            }
        } catch (RuntimeException changedMeanwhile) {
            // Another of the user's threads is changing it. The elements seen so far will do.
        }
        return all.size() * (bytesForEach + (weighed == 0 ? OBJECT_BYTES : bytes / weighed));
    }

    private long fields(Object owner, int depth) {
        long bytes = 0;
        for (Field field : REFERENCES.get(owner.getClass())) {
            if (!mayLook(depth)) {
                break;
            }
            try {
                bytes += weigh(field.get(owner), depth - 1);
            } catch (IllegalAccessException e) {
                throw new LinkageError(field + " was made accessible", e);
            }
        }
        return bytes;
    }

    private boolean mayLook(int depth) {
        return depth > 0 && looksLeft-- > 0;
    }

    private boolean wasMet(Object value) {
        for (int identity : met) {
            if (identity == System.identityHashCode(value)) {
                return true;
            }
        }
        return false;
    }

    private void meet(Object large) {
        if (met.length == 0) {
            met = new int[REMEMBERED];
        }
        met[nextMet] = System.identityHashCode(large);
        nextMet = (nextMet + 1) % REMEMBERED;
    }
}
