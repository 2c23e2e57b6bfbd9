package org.apache.storm.trident.windowing;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A store in memory, or a cache of the first so many entries of another store. */
public class InMemoryWindowsStore implements WindowsStore, Serializable {
    private static final long serialVersionUID = 1L;

    private final Map<String, Object> entries = new ConcurrentHashMap<>();
    private final int maxSize;
    private final @Nullable WindowsStore backingStore;

    /** Makes a store without a limit. */
    public InMemoryWindowsStore() {
        this(Integer.MAX_VALUE, null);
    }

    /** Makes a cache. Every change is written through. */
    public InMemoryWindowsStore(int maxSize, @Nullable WindowsStore backingStore) {
        this.maxSize = backingStore == null ? Integer.MAX_VALUE : maxSize;
        this.backingStore = backingStore;
    }

    @Override
    public @Nullable Object get(String key) {
        Object value = entries.get(key);
        return value == null && backingStore != null ? backingStore.get(key) : value;
    }

    @Override
    public Iterable<Object> get(List<String> keys) {
        return keys.stream().map(this::get).toList();
    }

    @Override
    public Iterable<String> getAllKeys() {
        return backingStore == null ? List.copyOf(entries.keySet()) : backingStore.getAllKeys();
    }

    @Override
    public void put(String key, Object value) {
        putAll(List.of(new Entry(key, value)));
    }

    @Override
    public void putAll(Collection<Entry> added) {
        if (backingStore != null) {
            backingStore.putAll(added);
        }
        for (Entry entry : added) {
            if (entries.size() < maxSize || entries.containsKey(entry.key)) {
                entries.put(entry.key, entry.value);
            }
        }
    }

    @Override
    public void remove(String key) {
        removeAll(List.of(key));
    }

    @Override
    public void removeAll(Collection<String> keys) {
        keys.forEach(entries::remove);
        if (backingStore != null) {
            backingStore.removeAll(keys);
        }
    }

    @Override
    public void shutdown() {
        if (backingStore != null) {
            backingStore.shutdown();
        }
    }

    @Override
    public String toString() {
        return "InMemoryWindowsStore{entries=" + entries.size() + ", backingStore=" + backingStore + "}";
    }
}
