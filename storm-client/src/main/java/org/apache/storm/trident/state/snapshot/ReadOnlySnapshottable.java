package org.apache.storm.trident.state.snapshot;

import org.apache.storm.trident.state.State;
import org.jspecify.annotations.Nullable;

/** A state that holds one value. */
public interface ReadOnlySnapshottable<T> extends State {
    /** The value, or null if there is none yet. */
    @Nullable
    T get();
}
