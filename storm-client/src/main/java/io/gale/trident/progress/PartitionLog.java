package io.gale.trident.progress;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.storm.topology.FailedException;

/** The stored metadata of one stream's partitions. One thread uses it. */
public final class PartitionLog implements AutoCloseable {
    /** So that a transaction stays well under ZooKeeper's megabyte. */
    private static final int CHANGES_PER_WRITE = 400;

    private final ProgressStore store;
    private final Layout layout;
    private final TypedCopies copies;

    /** Takes over the store. */
    public PartitionLog(ProgressStore store, String stream, Map<String, Object> conf) {
        this.store = store;
        layout = new Layout(stream);
        copies = new TypedCopies(conf);
    }

    /** Reads the latest that anyone has stored for these partitions. */
    public Map<String, Series> load(Collection<String> partitions) throws IOException {
        Map<String, Series> loaded = new HashMap<>();
        if (!partitions.isEmpty()) {
            store.version(layout.generation());
        }
        for (String partition : partitions) {
            loaded.put(partition, Series.load(store, layout, Layout.PARTITIONS + "/" + partition, copies));
        }
        return loaded;
    }

    /** Reads the latest that the task at an index has stored of its batches' sizes. */
    public Tallies tallies(int task) throws IOException {
        store.version(layout.generation());
        return new Tallies(Series.load(store, layout, Layout.TALLIES + "/" + task, copies));
    }

    /**
     * Stores changes, though not necessarily all at once.
     *
     * @throws FailedException if the generation is over
     */
    public void write(int generation, List<Change> changes) throws IOException {
        for (int from = 0; from < changes.size(); from += CHANGES_PER_WRITE) {
            List<Change> some = changes.subList(from, Math.min(changes.size(), from + CHANGES_PER_WRITE));
            if (!store.write(Map.of(layout.generation(), generation), some)) {
                throw Fence.superseded();
            }
        }
    }

    /** Whether an earlier topology made the first try at a batch. */
    public boolean isInherited(long txid) throws IOException {
        store.version(layout.generation());
        return Documents.own(store, layout.inherited()).get("txid") instanceof Number last && txid <= last.longValue();
    }

    /** How far a try at this batch whose commit had begun read a partition, in JSON's types, by the partition's id. */
    public Map<String, Object> reached(long txid, Collection<String> partitions) throws IOException {
        store.version(layout.generation());
        Map<String, Object> stored = reached(txid);
        Map<String, Object> reached = new HashMap<>();
        for (String partition : partitions) {
            Object position = stored.get(Layout.tidy(partition));
            if (position != null) {
                reached.put(partition, position);
            }
        }
        return reached;
    }

    /**
     * Forgets what was stored for a batch and all later ones.
     *
     * @param commitBegan whether states may hold a part of that batch, so that its retry has to read as far
     */
    void rollBack(long txid, boolean commitBegan, int generation) throws IOException {
        Map<String, Object> reached = reached(txid);
        List<Change> changes = new ArrayList<>();
        load(partitionsUnder("")).forEach((partition, series) -> {
            Object position = series.at(txid);
            if (position != null) {
                reached.put(partition, position);
            }
            series.dropFrom(txid, changes);
        });
        if (commitBegan && !changes.isEmpty()) {
            changes.add(0, Documents.own(layout.reached(), Map.of("txid", txid, "positions", reached)));
        }
        write(generation, changes);
    }

    @Override
    public void close() {
        store.close();
    }

    private Map<String, Object> reached(long txid) throws IOException {
        Map<String, Object> positions = new TreeMap<>();
        Map<?, ?> stored = Documents.own(store, layout.reached());
        if (stored.get("txid") instanceof Number number
                && number.longValue() == txid
                && stored.get("positions") instanceof Map<?, ?> map) {
            map.forEach((partition, position) -> positions.put((String) partition, position));
        }
        return positions;
    }

    /** An id with slashes, such as a file's path, makes folders within folders. */
    private Set<String> partitionsUnder(String folder) throws IOException {
        Set<String> found = new TreeSet<>();
        for (String name : store.children(layout.path(Layout.PARTITIONS + folder))) {
            byte[] content = store.read(layout.path(Layout.PARTITIONS + folder + "/" + name));
            if (folder.isEmpty() || content == null || content.length == 0) {
                found.addAll(partitionsUnder(folder + "/" + name));
            } else {
                found.add(folder);
            }
        }
        return found;
    }
}
