package io.gale.state;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a {@link Table}. Removing an entry or setting its value changes the table. */
final class Entries<K, V> implements Iterator<Map.Entry<K, V>> {
    private final Table<K, V, ?> table;
    private final Iterator<K> keys;
    private Map.@Nullable Entry<K, V> coming;
    private @Nullable K removable;

    Entries(Table<K, V, ?> table, Iterator<K> keys) {
        this.table = table;
        this.keys = keys;
    }

    @Override
    public boolean hasNext() {
        while (coming == null && keys.hasNext()) {
            K key = keys.next();
            V value = table.get(key);
            coming = value == null ? null : new LiveEntry(key, value);
        }
        return coming != null;
    }

    @Override
    public Map.Entry<K, V> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Map.Entry<K, V> entry = requireNonNull(coming);
        coming = null;
        removable = entry.getKey();
        return entry;
    }

    @Override
    public void remove() {
        if (removable == null) {
            throw new IllegalStateException("There is no entry to remove");
        }
        table.delete(removable);
        removable = null;
    }

    @SuppressWarnings("serial") // Its superclass is serializable, and it is not.
    private final class LiveEntry extends AbstractMap.SimpleEntry<K, V> {
        LiveEntry(K key, V value) {
            super(key, value);
        }

        @Override
        public V setValue(V value) {
            table.put(getKey(), value);
            return super.setValue(value);
        }
    }
}
