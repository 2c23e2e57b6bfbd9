package io.gale.trident.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.trident.json.StoredJson;
import io.gale.trident.row.BatchTags;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.jspecify.annotations.Nullable;

/**
 * The master's record of a group of streams: which batch commits next, the tries in flight, and what each coordinator
 * said of them. After an {@link IOException}, only {@link #beginGeneration} may be called. One thread uses it.
 */
public final class Journal {
    private final ProgressStore store;
    private final List<Layout> layouts;
    private final Set<String> opaque;
    private final Map<String, Object> conf;
    private final TypedCopies copies;
    private final String topologyId;
    private final String owner = UUID.randomUUID().toString();

    private final Map<String, Integer> generations = new LinkedHashMap<>();
    private final List<Series> metadata = new ArrayList<>();
    private final NavigableMap<Long, Integer> attempts = new TreeMap<>();
    private long oldest;
    private boolean claimed;

    /**
     * Reads nothing yet.
     *
     * @param opaque those of the streams whose partitions are read anew in a retry
     */
    public Journal(ProgressStore store, List<String> streams, Set<String> opaque, Map<String, Object> conf) {
        this.store = store;
        this.layouts = streams.stream().map(Layout::new).toList();
        this.opaque = opaque;
        this.conf = conf;
        copies = new TypedCopies(conf);
        topologyId = String.valueOf(conf.get(Config.STORM_ID));
    }

    /** Text that changes whenever a topology of another cluster runs a batch of these streams. Empty if none can have. */
    public String foreignActivity() throws IOException {
        StringBuilder activity = new StringBuilder();
        for (Layout layout : layouts) {
            if (store.isShared()
                    && !topologyId.equals(
                            Documents.own(store, layout.generation()).get("topology"))) {
                int version = store.version(layout.attempts());
                activity.append(version < 0 ? "" : version + " ");
            }
        }
        return activity.toString();
    }

    /**
     * Shuts out all earlier tries and masters, and reads where the streams stand.
     *
     * @param commitBegan whether states may hold a part of the oldest batch
     */
    public void beginGeneration(boolean commitBegan) throws IOException {
        claim();
        Map<Layout, Long> nextTxids = new HashMap<>();
        attempts.clear();
        metadata.clear();
        for (Layout layout : layouts) {
            nextTxids.put(layout, readNextTxid(layout));
            readAttempts(layout);
            metadata.add(Series.load(store, layout, Layout.META, copies));
        }
        oldest = Collections.max(nextTxids.values());
        attempts.headMap(oldest).clear();
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < layouts.size(); i++) {
            Layout layout = layouts.get(i);
            long own = nextTxids.getOrDefault(layout, oldest);
            if (metadata.get(i).startsAfter(own)) {
                throw new UnreadableProgressException(
                        layout.nextTxid(), "it is missing, or behind the batches in " + layout.path(Layout.META));
            }
            if (!topologyId.equals(Documents.own(store, layout.inherited()).get("topology"))) {
                long last = attempts.isEmpty() ? oldest - 1 : attempts.lastKey();
                changes.add(Documents.own(layout.inherited(), Map.of("topology", topologyId, "txid", last)));
            }
            // A stream that joins others takes their txids, so what it had in flight under its own is void.
            if (own < oldest) {
                metadata.get(i).dropFrom(own, changes);
            }
            if (own < oldest || opaque.contains(layout.stream())) {
                rollBack(
                        layout, own, commitBegan && own == oldest, generations().get(i));
            }
        }
        write(withPosition(changes, true));
    }

    /** The first batch that has not committed. */
    public long oldest() {
        return oldest;
    }

    /** The current generation of each stream. */
    public List<Integer> generations() {
        return new ArrayList<>(generations.values());
    }

    /** Whether a batch has been started before. */
    public boolean wasTried(long txid) {
        return attempts.containsKey(txid);
    }

    /** What the coordinator of the stream at an index has said of batches. */
    public Series metadata(int stream) {
        return metadata.get(stream);
    }

    /** Records a new try at a batch, with each stream's metadata. No try is ever numbered like an earlier one. */
    public TransactionAttempt start(long txid, List<@Nullable Object> descriptions) throws IOException {
        int attempt = attempts.merge(txid, 0, (last, first) -> BatchTags.nextAttempt(last));
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < layouts.size(); i++) {
            metadata.get(i).put(txid, descriptions.get(i), changes);
        }
        write(withPosition(changes, false));
        return new TransactionAttempt(txid, attempt);
    }

    /** Records that the oldest batch has committed. */
    public void commit() throws IOException {
        attempts.remove(oldest++);
        List<Change> changes = new ArrayList<>();
        metadata.forEach(series -> series.prune(oldest, changes));
        write(withPosition(changes, true));
    }

    /** A master takes the streams from whoever had them only once, so that two cannot take turns for ever. */
    private void claim() throws IOException {
        generations.clear();
        List<Change> changes = new ArrayList<>();
        for (Layout layout : layouts) {
            store.protect(layout.stream());
            int version = store.version(layout.generation());
            if (version < 0 && claimed) {
                // Were the worker to stop, the next would take the stream for a new one.
                throw new IOException(
                        "That of the stream '" + layout.stream()
                                + "' has been lost from ZooKeeper. Restore it, or submit the topology again with an empty state.");
            }
            generations.put(layout.generation(), version);
            if (!owner.equals(Documents.own(store, layout.generation()).get("owner")) && claimed) {
                throw displaced();
            }
            changes.add(Documents.own(layout.generation(), Map.of("topology", topologyId, "owner", owner)));
        }
        write(changes);
        generations.replaceAll((path, version) -> version + 1);
        claimed = true;
    }

    private long readNextTxid(Layout layout) throws IOException {
        byte[] stored = store.read(layout.nextTxid());
        if (stored != null) {
            return Documents.txid(layout.nextTxid(), new String(stored, UTF_8));
        }
        // Storm writes that node at the first commit, but records a try before any partition is read.
        String partitions = layout.path(Layout.PARTITIONS);
        if (store.read(layout.attempts()) == null && !store.children(partitions).isEmpty()) {
            throw new UnreadableProgressException(
                    layout.nextTxid(), "it is missing, yet " + partitions + " has batches");
        }
        return 1;
    }

    private void readAttempts(Layout layout) throws IOException {
        Documents.object(store, layout.attempts()).forEach((txid, attempt) -> {
            if (!(attempt instanceof Integer number)) {
                throw new UnreadableProgressException(layout.attempts(), attempt + " is not the number of a try");
            }
            attempts.merge(Documents.txid(layout.attempts(), (String) txid), number, Math::max);
        });
    }

    private void rollBack(Layout layout, long txid, boolean commitBegan, int generation) throws IOException {
        try {
            new PartitionLog(store, layout.stream(), conf).rollBack(txid, commitBegan, generation);
        } catch (FailedException superseded) {
            throw displaced();
        }
    }

    private List<Change> withPosition(List<Change> changes, boolean withTxid) {
        for (Layout layout : layouts) {
            changes.add(new Change(layout.attempts(), StoredJson.write(attempts), true));
            if (withTxid) {
                changes.add(new Change(layout.nextTxid(), StoredJson.write(oldest), true));
            }
        }
        return changes;
    }

    /** Whether another master or this one's own write in doubt got in the way, the next claim finds out. */
    private void write(List<Change> changes) throws IOException {
        if (!store.write(generations, changes)) {
            throw new IOException("Another writer got there first.");
        }
    }

    private IllegalStateException displaced() {
        return new IllegalStateException(
                "Another worker has taken over the progress of the Trident streams "
                        + layouts.stream().map(Layout::stream).toList()
                        + ", so this one stops. Either it has been replaced, or a topology of another cluster has a stream of the same name.");
    }
}
