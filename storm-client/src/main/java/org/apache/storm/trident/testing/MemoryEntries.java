package org.apache.storm.trident.testing;

import io.gale.task.ArrayKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.storm.trident.state.OpaqueValue;
import org.apache.storm.trident.state.map.MapState;
import org.apache.storm.trident.state.map.OpaqueMap;

/** The entries of an opaque state in memory. They belong to the JVM, so they outlive a task but not a worker process. */
@SuppressWarnings("rawtypes") // Storm's signature
final class MemoryEntries {
    private static final Map<String, MemoryEntries> BY_ID = new ConcurrentHashMap<>();

    private final Map<Object, OpaqueValue> entries;

    private MemoryEntries(Map<Object, OpaqueValue> entries) {
        this.entries = Collections.synchronizedMap(entries);
    }

    static MemoryEntries named(String id, Supplier<Map<Object, OpaqueValue>> empty) {
        return BY_ID.computeIfAbsent(id, first -> new MemoryEntries(empty.get()));
    }

    <T> MapState<T> asState() {
        return OpaqueMap.build(new MemoryBackingMap<>(entries));
    }

    static List<Object> snapshotKey() {
        return List.of("$MEMORY-MAP-STATE-GLOBAL$");
    }

    /** Drops those of the keys that have had no value since before a batch. */
    void purge(Collection<List<Object>> keys, long txid) {
        keys.removeIf(key -> {
            OpaqueValue value = entries.get(ArrayKeys.wrap(key));
            boolean settled = value == null || !Objects.equals(value.getCurrTxid(), txid);
            if (settled && value != null && value.getCurr() == null) {
                entries.remove(ArrayKeys.wrap(key));
            }
            return settled;
        });
    }

    Iterator<List<Object>> tuples() {
        List<List<Object>> tuples = new ArrayList<>();
        entries.forEach((key, value) -> {
            if (value.getCurr() != null) {
                List<Object> tuple = new ArrayList<>((List<?>) ArrayKeys.unwrap(key));
                tuple.add(value.getCurr());
                tuples.add(tuple);
            }
        });
        return tuples.iterator();
    }
}
