package org.apache.storm.trident.state.map;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.state.TransactionalValue;
import org.apache.storm.trident.state.ValueUpdater;
import org.jspecify.annotations.Nullable;

/** Stores each value with its txid, and skips keys that a retried batch has already written. Exact with a transactional spout. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class TransactionalMap<T> implements MapState<T> {
    private final CachedBatchReadsMap<TransactionalValue> backing;
    private @Nullable Long txid;

    protected TransactionalMap(IBackingMap<TransactionalValue> backing) {
        this.backing = new CachedBatchReadsMap<>(backing);
    }

    /** Makes a state of a store. */
    public static <T> MapState<T> build(IBackingMap<TransactionalValue> backing) {
        return new TransactionalMap<>(backing);
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        List<T> values = new ArrayList<>(keys.size());
        for (CachedBatchReadsMap.RetVal<TransactionalValue> read : backing.multiGet(keys)) {
            values.add(read.val == null ? null : (T) read.val.getVal());
        }
        return values;
    }

    @Override
    public List<T> multiUpdate(List<List<Object>> keys, List<ValueUpdater> updaters) {
        List<CachedBatchReadsMap.RetVal<TransactionalValue>> reads = backing.multiGet(keys);
        List<T> values = new ArrayList<>(keys.size());
        List<List<Object>> changedKeys = new ArrayList<>();
        List<T> changed = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            TransactionalValue<T> stored = reads.get(i).val;
            T value = stored == null ? null : stored.getVal();
            boolean applied = stored != null && txid != null && txid.equals(stored.getTxid()) && !reads.get(i).cached;
            if (!applied) {
                value = (T) updaters.get(i).update(value);
                changedKeys.add(keys.get(i));
                changed.add(value);
            }
            values.add(value);
        }
        if (!changed.isEmpty()) {
            multiPut(changedKeys, changed);
        }
        return values;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        List<TransactionalValue> stamped = new ArrayList<>(vals.size());
        vals.forEach(value -> stamped.add(new TransactionalValue<>(txid, value)));
        backing.multiPut(keys, stamped);
    }

    @Override
    public void beginCommit(@Nullable Long txid) {
        this.txid = txid;
        backing.reset();
    }

    @Override
    public void commit(@Nullable Long txid) {
        this.txid = null;
        backing.reset();
    }
}
