package io.gale.serialization;

import com.esotericsoftware.kryo.Serializer;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Carries the JDK's hidden collection classes: wrappers, immutable collections and views. Each arrives as a copy with
 * the same interface and order, unmodifiable or synchronized if its class was.
 */
final class Views {
    private static final Pattern UNMODIFIABLE = Pattern.compile("Unmodifiable|Immutable|Empty|Singleton|Copies");

    /** The most specific first. */
    private static final List<Kind<?>> KINDS = List.of(
            new Kind<List<?>>(List.class, ArrayList::new, Collections::unmodifiableList, Collections::synchronizedList),
            new Kind<SortedSet<?>>(
                    SortedSet.class,
                    set -> new TreeSet<>(set),
                    set -> Collections.unmodifiableNavigableSet((NavigableSet<?>) set),
                    set -> Collections.synchronizedNavigableSet((NavigableSet<?>) set)),
            new Kind<Set<?>>(Set.class, Views::copyOfSet, Collections::unmodifiableSet, Collections::synchronizedSet),
            new Kind<Collection<?>>(
                    Collection.class,
                    ArrayList::new,
                    Collections::unmodifiableCollection,
                    Collections::synchronizedCollection),
            new Kind<SortedMap<?, ?>>(
                    SortedMap.class,
                    map -> map instanceof ConcurrentNavigableMap
                            ? new ConcurrentSkipListMap<>(map)
                            : new TreeMap<>(map),
                    map -> Collections.unmodifiableNavigableMap((NavigableMap<?, ?>) map),
                    map -> Collections.synchronizedNavigableMap((NavigableMap<?, ?>) map)),
            new Kind<Map<?, ?>>(
                    Map.class, Views::copyOfMap, Collections::unmodifiableMap, Collections::synchronizedMap));

    private Views() {}

    /** The serializer for a class of the JDK, if it is such a collection or map. */
    static Optional<Serializer<?>> serializerOf(Class<?> type) {
        if (type == Arrays.asList().getClass()) {
            return Optional.of(new Surrogate<List<?>, Object[]>(List::toArray, Arrays::asList));
        }
        // A public class could be a field's type, and a copy of a queue might give its items in another order.
        if (Modifier.isPublic(type.getModifiers()) || Queue.class.isAssignableFrom(type)) {
            return Optional.empty();
        }
        return KINDS.stream()
                .filter(kind -> kind.api().isAssignableFrom(type))
                .findFirst()
                .map(kind -> kind.serializerOf(type));
    }

    private static Set<?> copyOfSet(Set<?> set) {
        List<?> items = new ArrayList<>(set);
        Set<?> copy = new LinkedHashSet<>(items);
        requireDistinct(set, items.size(), copy.size());
        return copy;
    }

    private static Map<?, ?> copyOfMap(Map<?, ?> map) {
        List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
        Map<Object, Object> copy = new LinkedHashMap<>();
        entries.forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
        requireDistinct(map, entries.size(), copy.size());
        return copy;
    }

    private static void requireDistinct(Object view, int keys, int distinct) {
        if (distinct != keys) {
            throw new Refusal(
                            view.getClass().getName(),
                            "it holds keys that equal each other, which a copy would merge",
                            "Send the collection behind it, or a list")
                    .exception();
        }
    }

    private record Kind<T>(
            Class<?> api, UnaryOperator<T> copy, UnaryOperator<T> unmodifiable, UnaryOperator<T> locking) {
        Serializer<T> serializerOf(Class<?> type) {
            if (type.getName().contains("Synchronized")) {
                return new Surrogate<>(this::copyUnderLock, locking);
            }
            return new Surrogate<>(
                    copy, UNMODIFIABLE.matcher(type.getName()).find() ? unmodifiable : UnaryOperator.identity());
        }

        private T copyUnderLock(T view) {
            synchronized (view) {
                return copy.apply(view);
            }
        }
    }
}
