package org.apache.storm.trident.testing;

import io.gale.trident.state.RecentMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.storm.task.IMetricsContext;
import org.apache.storm.trident.state.ITupleCollection;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.map.SnapshottableMap;

/** Like {@link MemoryMapState}, but it forgets its least recently used keys beyond a number. */
public class LRUMemoryMapState<T> extends SnapshottableMap<T> implements ITupleCollection {
    private final MemoryEntries entries;

    public LRUMemoryMapState(int cacheSize, String id) {
        this(MemoryEntries.named(id, () -> new RecentMap<>(cacheSize)));
    }

    private LRUMemoryMapState(MemoryEntries entries) {
        super(entries.asState(), MemoryEntries.snapshotKey());
        this.entries = entries;
    }

    @Override
    public Iterator<List<Object>> getTuples() {
        return entries.tuples();
    }

    /** Makes a state for each partition. */
    public static class Factory implements StateFactory {
        private static final long serialVersionUID = 1L;

        private final int maxSize;
        private final String id = UUID.randomUUID().toString();

        public Factory(int maxSize) {
            this.maxSize = maxSize;
        }

        @Override
        public State makeState(
                Map<String, Object> conf, IMetricsContext metrics, int partitionIndex, int numPartitions) {
            return new LRUMemoryMapState<>(maxSize, id + partitionIndex);
        }
    }
}
