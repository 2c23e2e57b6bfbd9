package org.apache.storm.trident.state;

import org.jspecify.annotations.Nullable;

/** Works out a key's new value. */
public interface ValueUpdater<T> {
    /** The value that follows the stored one, which is null for a new key. */
    @Nullable
    T update(@Nullable T stored);
}
