package io.gale.state.durable;

import org.jspecify.annotations.Nullable;

/** A key and its value as they are stored, or a key's deletion. Told apart by identity. */
final class Entry {
    private static final int LENGTH_BYTES = 2 * Integer.BYTES;

    final byte[] key;
    private byte @Nullable [] value;
    private boolean superseded;

    Entry(byte[] key, byte @Nullable [] value) {
        this.key = key;
        this.value = value;
    }

    /** Null for a deletion. */
    byte @Nullable [] value() {
        return value;
    }

    /** How much it takes in a segment. */
    long size() {
        return LENGTH_BYTES + (long) key.length + (value == null ? 0 : value.length);
    }

    /** Notes that a later entry has the same key, and lets go of the value. */
    void supersede() {
        superseded = true;
        value = null;
    }

    boolean isSuperseded() {
        return superseded;
    }
}
