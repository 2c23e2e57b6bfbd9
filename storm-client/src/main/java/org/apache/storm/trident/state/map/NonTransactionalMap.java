package org.apache.storm.trident.state.map;

import io.gale.trident.state.CommitGuard;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.state.ValueUpdater;
import org.jspecify.annotations.Nullable;

/** Stores bare values. A batch that is retried after it wrote is applied twice. */
public class NonTransactionalMap<T> implements MapState<T> {
    private final IBackingMap<T> backing;

    protected NonTransactionalMap(IBackingMap<T> backing) {
        this.backing = backing;
    }

    /** Makes a state of a store. */
    public static <T> MapState<T> build(IBackingMap<T> backing) {
        return new NonTransactionalMap<>(backing);
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        return backing.multiGet(keys);
    }

    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public List<T> multiUpdate(List<List<Object>> keys, List<ValueUpdater> updaters) {
        List<T> stored = backing.multiGet(keys);
        List<T> updated = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            updated.add((T) updaters.get(i).update(stored.get(i)));
        }
        multiPut(keys, updated);
        return updated;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        CommitGuard.checkCurrent();
        backing.multiPut(keys, vals);
    }

    @Override
    public void beginCommit(@Nullable Long txid) {}

    @Override
    public void commit(@Nullable Long txid) {}
}
