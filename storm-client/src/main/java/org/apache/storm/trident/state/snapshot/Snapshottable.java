package org.apache.storm.trident.state.snapshot;

import org.apache.storm.trident.state.ValueUpdater;

/** A state of one value that can be changed. {@code Stream.persistentAggregate} needs one. */
public interface Snapshottable<T> extends ReadOnlySnapshottable<T> {
    /** Changes the value, and returns the new one. */
    @SuppressWarnings("rawtypes") // Storm's signature
    T update(ValueUpdater updater);

    /** Replaces the value. */
    void set(T o);
}
