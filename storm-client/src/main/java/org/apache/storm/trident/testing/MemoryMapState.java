package org.apache.storm.trident.testing;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.storm.task.IMetricsContext;
import org.apache.storm.trident.state.ITupleCollection;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.map.RemovableMapState;
import org.apache.storm.trident.state.map.SnapshottableMap;
import org.jspecify.annotations.Nullable;

/** An opaque state in memory. States of one id share their entries within a JVM, and lose them with it. */
public class MemoryMapState<T> extends SnapshottableMap<T> implements ITupleCollection, RemovableMapState<T> {
    private final MemoryEntries entries;

    /** A removed key keeps its previous value until its batch can no longer be retried. */
    private final Set<List<Object>> removed = new HashSet<>();

    public MemoryMapState(String id) {
        this(MemoryEntries.named(id, HashMap::new));
    }

    private MemoryMapState(MemoryEntries entries) {
        super(entries.asState(), MemoryEntries.snapshotKey());
        this.entries = entries;
    }

    @Override
    public void beginCommit(@Nullable Long txid) {
        super.beginCommit(txid);
        if (txid != null) {
            entries.purge(removed, txid);
        }
    }

    @Override
    public Iterator<List<Object>> getTuples() {
        return entries.tuples();
    }

    @Override
    public void multiRemove(List<List<Object>> keys) {
        multiPut(keys, Collections.nCopies(keys.size(), null));
        removed.addAll(keys);
    }

    /** Makes a state for each partition. */
    public static class Factory implements StateFactory {
        private static final long serialVersionUID = 1L;

        private final String id = UUID.randomUUID().toString();

        @Override
        public State makeState(
                Map<String, Object> conf, IMetricsContext metrics, int partitionIndex, int numPartitions) {
            return new MemoryMapState<>(id + partitionIndex);
        }
    }
}
