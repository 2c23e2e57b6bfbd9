package io.gale.trident;

import io.gale.trident.json.StoredJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.topology.FailedException;

/** All that lies outside one test's topology, and so survives its workers: sources, stores and faults. */
final class World {
    private static final Map<String, World> WORLDS = new ConcurrentHashMap<>();

    final String id = "w" + UUID.randomUUID();

    /** What happened, in order. */
    final Queue<String> events = new ConcurrentLinkedQueue<>();

    final AtomicInteger faultsDealt = new AtomicInteger();

    private final Map<String, List<Long>> partitions = new ConcurrentSkipListMap<>();
    private final Map<String, Map<List<Object>, byte[]>> stores = new ConcurrentHashMap<>();
    private final Map<String, Object> things = new ConcurrentHashMap<>();
    private final Map<String, Runnable> traps = new ConcurrentHashMap<>();
    private Random dice = new Random(0);
    private int failuresLeft;
    private int crashesLeft;

    World() {
        WORLDS.put(id, this);
    }

    static World of(String id) {
        return WORLDS.get(id);
    }

    /** From now on, so many of the risks that are taken fail a batch, and so many end a worker. */
    synchronized void misbehave(long seed, int failures, int crashes) {
        dice = new Random(seed);
        failuresLeft = failures;
        crashesLeft = crashes;
    }

    /** Has something happen the next time that a place is reached. */
    void trap(String place, Runnable action) {
        traps.put(place, action);
    }

    /** Springs the place's trap, or fails once in so many times while faults are left. */
    void risk(String place, int odds) {
        Runnable trap = traps.remove(place);
        if (trap != null) {
            trap.run();
        }
        gamble(place, odds);
    }

    List<Long> partition(String name) {
        return partitions.computeIfAbsent(name, first -> new CopyOnWriteArrayList<>());
    }

    List<String> partitionNames() {
        return new ArrayList<>(partitions.keySet());
    }

    /** How often each value is in the partitions. */
    Map<Object, Long> tally() {
        return partitions.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    }

    Map<List<Object>, byte[]> store(String name) {
        return stores.computeIfAbsent(name, first -> new ConcurrentHashMap<>());
    }

    /** The values of a store of JSON lists that have the current value second, by the first value of their key. */
    Map<Object, Long> counts(String store) {
        Map<Object, Long> counts = new HashMap<>();
        store(store).forEach((key, json) -> {
            if (((List<?>) StoredJson.read(json)).get(1) instanceof Number count) {
                counts.put(key.get(0), count.longValue());
            }
        });
        return counts;
    }

    @SuppressWarnings("unchecked") // a name stands for one thing
    <T> T thing(String name, Supplier<T> first) {
        return (T) things.computeIfAbsent(name, any -> first.get());
    }

    Stream<String> events(String prefix) {
        return events.stream().filter(event -> event.startsWith(prefix)).map(event -> event.substring(prefix.length()));
    }

    private synchronized void gamble(String place, int odds) {
        int left = failuresLeft + crashesLeft;
        if (left == 0 || dice.nextInt(odds) > 0) {
            return;
        }
        faultsDealt.incrementAndGet();
        if (dice.nextInt(left) < crashesLeft) {
            crashesLeft--;
            throw new IllegalStateException("A crash " + place);
        }
        failuresLeft--;
        throw new FailedException("A failure " + place);
    }
}
