package org.apache.storm.trident.state.map;

import java.util.List;
import org.apache.storm.trident.state.ValueUpdater;

/** A state that is read and changed by key. {@code GroupedStream.persistentAggregate} needs one. */
public interface MapState<T> extends ReadOnlyMapState<T> {
    /** Applies one updater to each key, and returns the new values. */
    @SuppressWarnings("rawtypes") // Storm's signature
    List<T> multiUpdate(List<List<Object>> keys, List<ValueUpdater> updaters);

    /** Replaces the value of each key. */
    void multiPut(List<List<Object>> keys, List<T> vals);
}
