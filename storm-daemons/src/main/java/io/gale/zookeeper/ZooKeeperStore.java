package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Records;
import io.gale.cluster.SupervisorInfo;
import io.gale.config.Settings;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.trident.progress.Ensemble;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.cache.ChildData;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.apache.curator.framework.recipes.nodes.PersistentNode;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.utils.CloseableUtils;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster's store, in a subtree of its own: {@code gale} under {@code storm.zookeeper.root}.
 *
 * <pre>
 * nimbuses/...      ephemeral and sequential; the oldest leads
 * supervisors/...   ephemeral
 * topologies/ID     see {@link FencedOffice}
 * errors/ID
 * states/ID
 * blobs/KEY
 * </pre>
 */
public final class ZooKeeperStore implements ClusterStore {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperStore.class);

    /** The digits that ZooKeeper appends to a sequential node's name. */
    private static final int SEQUENCE_DIGITS = 10;

    private final Session session;
    private final Settings settings;
    private final CuratorFramework client;
    private final String root;
    private final List<Closeable> recipes = new CopyOnWriteArrayList<>();
    private final List<Warden> wardens = new CopyOnWriteArrayList<>();

    private ZooKeeperStore(Session session, Settings settings) {
        this.session = session;
        this.settings = settings;
        this.client = session.client();
        this.root = Session.rootOf(settings);
    }

    /**
     * Opens a session, waiting up to {@code storm.zookeeper.connection.timeout} for ZooKeeper to answer.
     *
     * @throws IOException with a message for the operator
     */
    public static ZooKeeperStore connect(Settings settings) throws IOException {
        String servers = Session.serversOf(settings);
        ZooKeeperStore store = new ZooKeeperStore(new Session(servers, settings).connected(), settings);
        try {
            store.requireAdmission();
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
        store.client.getConnectionStateListenable().addListener((unused, state) -> logChange(servers, state));
        return store;
    }

    @Override
    public void register(SupervisorInfo supervisor) {
        // Each life has its own node, so that a restart need not wait for the last session to expire.
        String path = root + "/supervisors/" + supervisor.id() + "-" + supervisor.startedAtMillis();
        PersistentNode node = new PersistentNode(
                client,
                CreateMode.EPHEMERAL,
                false,
                path,
                Records.write(supervisor).getBytes(UTF_8));
        recipes.add(node);
        node.start();
    }

    @Override
    public void watchSupervisors(Consumer<List<SupervisorInfo>> watcher) {
        watch("supervisors", Comparator.naturalOrder(), SupervisorInfo.class, watcher);
    }

    @Override
    public void watchNimbuses(Consumer<List<NimbusInfo>> watcher) {
        Comparator<String> bySequence = Comparator.comparing(path -> path.substring(path.length() - SEQUENCE_DIGITS));
        watch("nimbuses", bySequence, NimbusInfo.class, watcher);
    }

    @Override
    public void standForElection(NimbusInfo nimbus, Candidate candidate) throws IOException {
        if (session.access().isPresent()) {
            keepLocked(session.access().get().keyring());
        }
        Election election = new Election(client, root, nimbus, candidate);
        recipes.add(election);
        election.enter();
    }

    @Override
    public void close() {
        wardens.forEach(Warden::close);
        // Ending the session removes its nodes. Without ZooKeeper, closing each recipe would only wait for it.
        if (client.getZookeeperClient().isConnected()) {
            recipes.forEach(CloseableUtils::closeQuietly);
        }
        session.close();
    }

    /** Curator's recipes work in the background, and would keep it to themselves that they are locked out. */
    private void requireAdmission() throws IOException {
        session.persist(() -> {
            try {
                return client.getChildren().forPath(root);
            } catch (KeeperException.NoNodeException newCluster) {
                return List.of();
            }
        });
    }

    /** Every Nimbus does this, and before it stands: whoever has got into the queue without the key may be leading. */
    private void keepLocked(Keyring keyring) throws IOException {
        session.persist(() -> new Locks(session).lockCluster(root));
        wardens.add(new Warden(keyring, () -> new Locks(session).lockCluster(root)));
        wardens.add(new Warden(keyring, () -> renewProgress(keyring.latest().file())));
    }

    /** A running topology sees to its own progress. This is for those that were killed. */
    private int renewProgress(KeyFile file) throws Exception {
        if (file.keys().size() + file.retired().size() == 1) {
            return 0;
        }
        Ensemble progress = Ensemble.of(settings);
        try (Session shared = new Session(progress.servers(), settings).connected()) {
            return new Locks(shared).renewShared(progress.root());
        }
    }

    private <R extends Record> void watch(
            String folder, Comparator<String> order, Class<R> type, Consumer<List<R>> watcher) {
        String parent = root + "/" + folder;
        // Curator's one event thread owns this.
        SortedMap<String, R> members = new TreeMap<>(order);
        CuratorCache cache = CuratorCache.build(client, parent);
        Consumer<ChildData> put = node -> {
            try {
                members.put(node.getPath(), Records.read(new String(node.getData(), UTF_8), type));
            } catch (IOException e) {
                LOG.error("Ignoring {} in ZooKeeper. {}", node.getPath(), e.getMessage());
            }
        };
        cache.listenable().addListener((event, before, after) -> {
            boolean gone = event == CuratorCacheListener.Type.NODE_DELETED;
            ChildData node = gone ? before : after;
            if (node.getPath().equals(parent)) {
                return;
            }
            if (gone) {
                members.remove(node.getPath());
            } else {
                put.accept(node);
            }
            watcher.accept(List.copyOf(members.values()));
        });
        recipes.add(cache);
        cache.start();
    }

    private static void logChange(String servers, ConnectionState state) {
        if (state == ConnectionState.SUSPENDED) {
            LOG.warn("Lost touch with ZooKeeper at {}. Workers run on, and commands fail until it is back.", servers);
        } else if (state == ConnectionState.RECONNECTED) {
            LOG.info("ZooKeeper is back");
        }
    }
}
