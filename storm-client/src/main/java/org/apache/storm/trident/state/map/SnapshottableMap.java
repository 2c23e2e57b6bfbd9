package org.apache.storm.trident.state.map;

import java.util.Collections;
import java.util.List;
import org.apache.storm.trident.state.ValueUpdater;
import org.apache.storm.trident.state.snapshot.Snapshottable;
import org.jspecify.annotations.Nullable;

/** A map state that also serves as a state of one value, which it keeps under a fixed key. */
public class SnapshottableMap<T> implements MapState<T>, Snapshottable<T> {
    private final MapState<T> delegate;
    private final List<List<Object>> snapshotKey;

    public SnapshottableMap(MapState<T> delegate, List<Object> snapshotKey) {
        this.delegate = delegate;
        this.snapshotKey = List.of(snapshotKey);
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        return delegate.multiGet(keys);
    }

    @Override
    @SuppressWarnings("rawtypes") // Storm's signature
    public List<T> multiUpdate(List<List<Object>> keys, List<ValueUpdater> updaters) {
        return delegate.multiUpdate(keys, updaters);
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        delegate.multiPut(keys, vals);
    }

    @Override
    public void beginCommit(@Nullable Long txid) {
        delegate.beginCommit(txid);
    }

    @Override
    public void commit(@Nullable Long txid) {
        delegate.commit(txid);
    }

    @Override
    public @Nullable T get() {
        return multiGet(snapshotKey).get(0);
    }

    @Override
    @SuppressWarnings("rawtypes") // Storm's signature
    public T update(ValueUpdater updater) {
        return multiUpdate(snapshotKey, List.of(updater)).get(0);
    }

    @Override
    public void set(T o) {
        multiPut(snapshotKey, Collections.singletonList(o));
    }
}
