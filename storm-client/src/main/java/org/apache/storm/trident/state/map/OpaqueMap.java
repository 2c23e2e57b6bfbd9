package org.apache.storm.trident.state.map;

import io.gale.task.ArrayKeys;
import io.gale.trident.state.OwnKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.trident.state.OpaqueValue;
import org.apache.storm.trident.state.ValueUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Stores each value with its txid and the value before, so that a retried batch replaces its earlier try. Exact with a
 * transactional or an opaque spout.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class OpaqueMap<T> implements MapState<T> {
    private final CachedBatchReadsMap<OpaqueValue> backing;
    private @Nullable Long txid;

    /** The latest batch, and those of this task's own keys that any try at it may have written. */
    private @Nullable Long triedTxid;

    private final List<List<Object>> triedKeys = new ArrayList<>();
    private boolean retrying;

    protected OpaqueMap(IBackingMap<OpaqueValue> backing) {
        this.backing = new CachedBatchReadsMap<>(backing);
    }

    /** Makes a state of a store. */
    public static <T> MapState<T> build(IBackingMap<OpaqueValue> backing) {
        return new OpaqueMap<>(backing);
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        List<T> values = new ArrayList<>(keys.size());
        backing.multiGet(keys).forEach(read -> values.add(valueOf(read)));
        return values;
    }

    @Override
    public List<T> multiUpdate(List<List<Object>> keys, List<ValueUpdater> updaters) {
        List<CachedBatchReadsMap.RetVal<OpaqueValue>> reads = backing.multiGet(keys);
        List<T> values = new ArrayList<>(keys.size());
        List<OpaqueValue> stamped = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            OpaqueValue<T> stored = reads.get(i).val;
            T value = (T) updaters.get(i).update(valueOf(reads.get(i)));
            values.add(value);
            stamped.add(stored == null ? new OpaqueValue<>(txid, value) : stored.update(txid, value));
        }
        if (txid != null && OwnKeys.areUpdated()) {
            triedKeys.addAll(keys);
        }
        backing.multiPut(keys, stamped);
        return values;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        List<ValueUpdater> replacers = new ArrayList<>(vals.size());
        vals.forEach(value -> replacers.add(stored -> value));
        multiUpdate(keys, replacers);
    }

    @Override
    public void beginCommit(@Nullable Long txid) {
        this.txid = txid;
        backing.reset();
        retrying = txid != null && txid.equals(triedTxid);
        if (txid != null && !retrying) {
            triedTxid = txid;
            triedKeys.clear();
        }
    }

    @Override
    public void commit(@Nullable Long txid) {
        if (retrying) {
            undoEarlierTries();
        }
        this.txid = null;
        backing.reset();
    }

    /** A key that only a failed try had would be counted again when its tuples come in a later batch. */
    private void undoEarlierTries() {
        Set<Object> seen = new HashSet<>();
        List<List<Object>> keys = new ArrayList<>(triedKeys);
        keys.removeIf(key -> !seen.add(ArrayKeys.wrap(key)));
        triedKeys.clear();
        triedKeys.addAll(keys);
        List<CachedBatchReadsMap.RetVal<OpaqueValue>> reads = backing.multiGet(keys);
        List<List<Object>> stale = new ArrayList<>();
        List<OpaqueValue> restored = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            OpaqueValue<T> stored = reads.get(i).val;
            if (!reads.get(i).cached && stored != null && Objects.equals(txid, stored.getCurrTxid())) {
                stale.add(keys.get(i));
                restored.add(stored.update(txid, stored.getPrev()));
            }
        }
        if (!stale.isEmpty()) {
            backing.multiPut(stale, restored);
        }
    }

    private @Nullable T valueOf(CachedBatchReadsMap.RetVal<OpaqueValue> read) {
        OpaqueValue<T> stored = read.val;
        return stored == null ? null : read.cached ? stored.getCurr() : stored.get(txid);
    }
}
