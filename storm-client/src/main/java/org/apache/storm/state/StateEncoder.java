package org.apache.storm.state;

import org.jspecify.annotations.Nullable;

/** Turns keys and values into the form {@code EK} and {@code EV} that a store holds, and back. */
public interface StateEncoder<K, V, EK, EV> {
    /** Returns a key as it is stored. */
    EK encodeKey(K key);

    /** Returns a value as it is stored. */
    EV encodeValue(V value);

    /** Returns the key that was stored. */
    K decodeKey(EK encodedKey);

    /** Returns the value that was stored, or null for the tombstone. */
    @Nullable
    V decodeValue(EV encodedValue);

    /** Returns what stands for the value of a deleted key until that is committed. */
    EV getTombstoneValue();
}
