package io.gale.trident.progress;

import static java.util.Objects.requireNonNull;

import io.gale.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/** The progress of a local cluster's topologies. It lasts as long as the cluster, and as in ZooKeeper outlives a kill. */
public final class MemoryProgress implements ProgressStore {
    /** The setting by which a local cluster's workers find it. */
    public static final String SETTING = "gale.trident.local.store";

    private static final Map<String, MemoryProgress> OPEN = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();

    /** Guarded by this. */
    private final NavigableMap<String, Entry> nodes = new TreeMap<>();

    private MemoryProgress() {}

    /** Makes an empty store, which lasts until {@link #discard()}. */
    public static MemoryProgress create() {
        MemoryProgress store = new MemoryProgress();
        OPEN.put(store.id, store);
        return store;
    }

    /** A local topology that names a ZooKeeper for its progress gets that instead. */
    static Optional<ProgressStore> of(Settings settings) {
        return settings.optionalText(SETTING)
                .filter(id ->
                        settings.texts(Config.TRANSACTIONAL_ZOOKEEPER_SERVERS).isEmpty())
                .map(id -> requireNonNull(OPEN.get(id), "The local cluster is closed"));
    }

    /** The value for {@link #SETTING}. */
    public String id() {
        return id;
    }

    /** Forgets the store. */
    public void discard() {
        OPEN.remove(id);
    }

    @Override
    public synchronized byte @Nullable [] read(String path) {
        Entry node = nodes.get(path);
        return node == null ? null : node.content();
    }

    @Override
    public synchronized List<String> children(String path) {
        return nodes.subMap(path + '/', path + (char) ('/' + 1)).keySet().stream()
                .map(below -> below.substring(path.length() + 1).split("/", 2)[0])
                .distinct()
                .toList();
    }

    @Override
    public synchronized int version(String path) {
        Entry node = nodes.get(path);
        return node == null ? -1 : node.version();
    }

    @Override
    public synchronized boolean write(Map<String, Integer> versions, List<Change> changes) {
        if (!versions.entrySet().stream().allMatch(wanted -> version(wanted.getKey()) == wanted.getValue())) {
            return false;
        }
        for (Change change : changes) {
            byte[] content = change.content();
            if (content == null) {
                nodes.remove(change.path());
            } else {
                nodes.put(change.path(), new Entry(content, version(change.path()) + 1));
            }
        }
        return true;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    /** A task that closes it leaves it to the others. */
    @Override
    public void close() {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Entry(byte[] content, int version) {}
}
