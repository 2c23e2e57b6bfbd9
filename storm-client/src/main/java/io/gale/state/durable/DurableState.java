package io.gale.state.durable;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.KryoException;
import io.gale.config.Settings;
import io.gale.state.Imaging;
import io.gale.state.StateCodec;
import io.gale.state.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.storm.Config;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** The default state. Reads and writes are served from memory, and each commit stores what has changed. Thread-safe. */
public final class DurableState<K, V> implements KeyValueState<K, V> {
    static final String MAX_MB = "gale.state.max.mb";

    private final String namespace;
    private final Vault vault;
    private final Commits commits;
    private final StateCodec codec;
    private final int maxMb;
    private final Table<K, V, Entry> table = new Table<>(new Serializing());

    // Guarded by this.
    private final SegmentLog log = new SegmentLog();
    private long version;
    private SegmentLog.@Nullable Append prepared;

    /** Who makes a state's writes take effect. */
    public enum Commits {
        /** The state hands in its changes as it prepares, and the checkpoint spout commits those of all at once. */
        TOGETHER,
        /** The state stores its changes as it commits. */
        ALONE
    }

    @SuppressWarnings("unchecked") // The keys were written as K.
    DurableState(String namespace, Vault vault, Commits commits, StateCodec codec, int maxMb) throws IOException {
        this.namespace = namespace;
        this.vault = vault;
        this.commits = commits;
        this.codec = codec;
        this.maxMb = maxMb;
        Vault.Contents stored = vault.read();
        version = stored.version();
        log.load(stored.segments()).forEach(entry -> table.recall((K) codec.read(entry.key), entry));
    }

    /**
     * Loads a state for a task of a running topology.
     *
     * @throws UncheckedIOException if Nimbus cannot give it now
     */
    public static <K, V> DurableState<K, V> load(
            String namespace, Map<String, Object> conf, TopologyContext context, Commits commits) {
        try {
            return new DurableState<>(
                    namespace,
                    new NimbusVault(new StateClient(context), namespace),
                    commits,
                    new StateCodec(conf, context),
                    new Settings(context.getConf()).integer(MAX_MB));
        } catch (IOException e) {
            throw new UncheckedIOException("The state " + namespace + " cannot be loaded. " + e.getMessage(), e);
        }
    }

    @Override
    public void put(K key, V value) {
        table.put(key, value);
    }

    @Override
    public @Nullable V get(K key) {
        return table.get(key);
    }

    @Override
    public V get(K key, V defaultValue) {
        V value = table.get(key);
        return value != null ? value : defaultValue;
    }

    @Override
    public @Nullable V delete(K key) {
        return table.delete(key);
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return table.iterator();
    }

    @Override
    public synchronized void prepareCommit(long txid) {
        setAside();
        handIn(txid);
    }

    /** The half of a prepare that needs no Nimbus. */
    public synchronized void setAside() {
        List<Table.Change<Entry>> changes = table.prepare();
        if (changes.isEmpty()) {
            return;
        }
        SegmentLog.Append append = log.plan(changes);
        if (append.liveBytes() > (long) maxMb << 20) {
            rollback();
            throw new IllegalStateException("The state " + namespace + " would take " + append.liveBytes()
                    + " bytes, and " + MAX_MB + " allows " + maxMb + " MiB. Spread it over more tasks, or set "
                    + Config.TOPOLOGY_STATE_PROVIDER
                    + " to org.apache.storm.redis.state.RedisKeyValueStateProvider, from storm-redis.");
        }
        prepared = append;
    }

    public synchronized boolean hasChangesToHandIn() {
        return prepared != null && commits == Commits.TOGETHER;
    }

    /** The other half. It may be repeated, for another checkpoint in place of one that Nimbus has called off. */
    public synchronized void handIn(long txid) {
        if (prepared != null && commits == Commits.TOGETHER) {
            store(prepared, OptionalLong.of(txid));
        }
    }

    @Override
    public synchronized void commit(long txid) {
        finish();
    }

    @Override
    public void commit() {
        if (commits == Commits.TOGETHER) {
            return; // The bolt has asked for what the next checkpoint does, and its acks wait for that anyway.
        }
        synchronized (this) {
            finish(); // One that failed may have been stored all the same, so it is repeated as it was.
            setAside();
            finish();
        }
    }

    @Override
    public synchronized void rollback() {
        prepared = null;
        table.rollback();
    }

    private void finish() {
        SegmentLog.Append append = prepared;
        if (append == null) {
            return;
        }
        if (commits == Commits.ALONE) {
            store(append, OptionalLong.empty());
        }
        table.commit();
        log.apply(append);
        version++;
        prepared = null;
    }

    private void store(SegmentLog.Append append, OptionalLong checkpoint) {
        try {
            vault.write(version, append.kept(), append.segment(), checkpoint);
        } catch (IOException e) {
            throw new UncheckedIOException("The state " + namespace + " cannot be stored. " + e.getMessage(), e);
        }
    }

    private final class Serializing implements Imaging<K, V, Entry> {
        /** A key keeps its first bytes: an equal key need not have equal ones. */
        @Override
        public Entry image(K key, V value, @Nullable Entry earlier) {
            try {
                byte[] bytes = codec.write(value);
                if (earlier == null) {
                    return new Entry(codec.write(key), bytes);
                }
                return Arrays.equals(earlier.value(), bytes) ? earlier : new Entry(earlier.key, bytes);
            } catch (KryoException e) {
                throw new IllegalStateException(
                        "The state " + namespace + " holds a "
                                + value.getClass().getName() + " under a "
                                + key.getClass().getName() + ", and cannot store that. " + e.getMessage(),
                        e);
            }
        }

        @Override
        @SuppressWarnings("unchecked") // It was made of a V.
        public V restore(Entry image) {
            return (V) codec.read(requireNonNull(image.value()));
        }
    }
}
