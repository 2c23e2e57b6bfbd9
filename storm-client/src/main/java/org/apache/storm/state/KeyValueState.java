package org.apache.storm.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that is checkpointed. Neither keys nor values may be null. */
public interface KeyValueState<K, V> extends State, Iterable<Map.Entry<K, V>> {
    /** Sets a key's value. */
    void put(K key, V value);

    /** Returns a key's value, or null if it has none. */
    @Nullable
    V get(K key);

    /** Returns a key's value, or the given one if it has none. */
    V get(K key, V defaultValue);

    /** Removes a key, and returns the value that it had, or null. */
    @Nullable
    V delete(K key);
}
