package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries the JDK's public collection and map classes as themselves: first the shape, which is what the constructor
 * must be told (a comparator, a capacity, a key type), then the contents.
 */
@SuppressWarnings("JdkObsolete") // users choose these types
final class Containers extends Serializer<Object> {
    private static final Map<Class<?>, Function<@Nullable Object, Object>> BY_SHAPE = new HashMap<>();

    static {
        Stream.<Supplier<Object>>of(
                        ArrayList::new,
                        LinkedList::new,
                        Vector::new,
                        Stack::new,
                        ArrayDeque::new,
                        HashSet::new,
                        LinkedHashSet::new,
                        CopyOnWriteArrayList::new,
                        CopyOnWriteArraySet::new,
                        ConcurrentLinkedQueue::new,
                        ConcurrentLinkedDeque::new,
                        LinkedTransferQueue::new,
                        ConcurrentHashMap::newKeySet,
                        HashMap::new,
                        Hashtable::new,
                        IdentityHashMap::new,
                        WeakHashMap::new,
                        ConcurrentHashMap::new)
                .forEach(plain -> BY_SHAPE.put(plain.get().getClass(), shape -> plain.get()));
        shaped(TreeSet.class, (Comparator<Object> order) -> new TreeSet<>(order));
        shaped(TreeMap.class, (Comparator<Object> order) -> new TreeMap<>(order));
        shaped(ConcurrentSkipListSet.class, (Comparator<Object> order) -> new ConcurrentSkipListSet<>(order));
        shaped(ConcurrentSkipListMap.class, (Comparator<Object> order) -> new ConcurrentSkipListMap<>(order));
        shaped(PriorityQueue.class, (Comparator<Object> order) -> new PriorityQueue<>(order));
        shaped(PriorityBlockingQueue.class, (Comparator<Object> order) -> new PriorityBlockingQueue<>(1, order));
        shaped(ArrayBlockingQueue.class, (Integer capacity) -> new ArrayBlockingQueue<>(capacity));
        shaped(LinkedBlockingQueue.class, (Integer capacity) -> new LinkedBlockingQueue<>(capacity));
        shaped(LinkedBlockingDeque.class, (Integer capacity) -> new LinkedBlockingDeque<>(capacity));
        shaped(LinkedHashMap.class, (Boolean byAccess) -> new LinkedHashMap<>(16, 0.75f, byAccess));
        shaped(EnumMap.class, (Class<DayOfWeek> anyEnum) -> new EnumMap<>(anyEnum));
        shaped(Properties.class, (Properties defaults) -> new Properties(defaults));
    }

    private final Function<@Nullable Object, Object> constructor;

    private Containers(Function<@Nullable Object, Object> constructor) {
        this.constructor = constructor;
    }

    /** The serializer for exactly this class, if it is one of the JDK's public containers. */
    static Optional<Serializer<?>> serializerOf(Class<?> type) {
        return Optional.ofNullable(BY_SHAPE.get(type)).map(Containers::new);
    }

    @SuppressWarnings("unchecked") // shapeOf gives each class the shape that its constructor takes
    private static <S> void shaped(Class<?> type, Function<S, Object> constructor) {
        BY_SHAPE.put(type, (Function<@Nullable Object, Object>) constructor);
    }

    @Override
    public void write(Kryo kryo, Output output, Object container) {
        kryo.writeClassAndObject(output, shapeOf(container));
        writeContents(kryo, output, container);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        Object shape = kryo.readClassAndObject(input);
        if (shape instanceof Integer capacity && ArrayBlockingQueue.class.isAssignableFrom(type)) {
            ValueInput.claimRoom(input, capacity);
        }
        Object container = constructor.apply(shape);
        kryo.reference(container);
        return readContents(kryo, input, container);
    }

    static void writeContents(Kryo kryo, Output output, Object container) {
        // A snapshot, since the size of a concurrent container need not agree with its iterator.
        Object[] items = (container instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) container).toArray();
        output.writeVarInt(items.length, true);
        for (Object item : items) {
            if (container instanceof Map) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
                kryo.writeClassAndObject(output, entry.getKey());
                kryo.writeClassAndObject(output, entry.getValue());
            } else {
                kryo.writeClassAndObject(output, item);
            }
        }
    }

    /** Replaces the contents of a container, and returns it. */
    @SuppressWarnings("unchecked") // it gets back what it held
    static Object readContents(Kryo kryo, Input input, Object container) {
        int size = input.readVarInt(true);
        if (container instanceof Map<?, ?> map) {
            map.clear();
            for (int i = 0; i < size; i++) {
                ((Map<Object, Object>) map).put(kryo.readClassAndObject(input), kryo.readClassAndObject(input));
            }
        } else {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                items.add(kryo.readClassAndObject(input));
            }
            Collection<Object> collection = (Collection<Object>) container;
            collection.clear();
            collection.addAll(items);
        }
        return container;
    }

    static @Nullable Object shapeOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        }
        if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        if (container instanceof BlockingQueue<?> queue) {
            return (int) Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity());
        }
        if (container instanceof LinkedHashMap<?, ?> map) {
            return isInAccessOrder(map);
        }
        if (container instanceof EnumMap<?, ?> map) {
            return map.isEmpty()
                    ? keyTypeOfEmpty(map)
                    : map.keySet().iterator().next().getDeclaringClass();
        }
        return container instanceof Properties properties ? defaultsOf(properties) : null;
    }

    /** The map does not tell, so a copy is tried: does a read move its key to the end? */
    @SuppressWarnings({"unchecked", "NonApiType"}) // the copy is thrown away; only this class has the trait
    private static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
        Map<Object, Object> probe = (Map<Object, Object>) map.clone();
        probe.clear();
        probe.put("first", "");
        probe.put("second", "");
        return probe.get("first") != null && probe.keySet().iterator().next().equals("second");
    }

    /** An empty map tells its key type only to an object stream. Nothing is read back. */
    private static Class<?> keyTypeOfEmpty(EnumMap<?, ?> map) {
        List<Class<?>> named = new ArrayList<>();
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                named.add(type);
            }
        }) {
            out.writeObject(new EnumMap<>(map));
        } catch (IOException e) {
            throw new KryoException(e);
        }
        return named.stream().filter(Class::isEnum).findFirst().orElseThrow();
    }

    private static @Nullable Properties defaultsOf(Properties properties) {
        Properties bare = (Properties) properties.clone();
        bare.clear();
        Properties defaults = new Properties();
        bare.stringPropertyNames().forEach(name -> defaults.setProperty(name, bare.getProperty(name)));
        return defaults.isEmpty() ? null : defaults;
    }
}
