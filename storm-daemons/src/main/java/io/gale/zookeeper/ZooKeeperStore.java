package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Records;
import io.gale.cluster.SupervisorInfo;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.cache.ChildData;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.apache.curator.framework.recipes.nodes.PersistentNode;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.CloseableUtils;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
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

    /** Daemons that are started together need about this long to find each other. */
    private static final int SILENT_WAIT_MILLIS = 4_000;

    /** The digits that ZooKeeper appends to a sequential node's name. */
    private static final int SEQUENCE_DIGITS = 10;

    private final CuratorFramework client;
    private final String root;
    private final List<Closeable> recipes = new CopyOnWriteArrayList<>();

    private ZooKeeperStore(CuratorFramework client, String root) {
        this.client = client;
        this.root = root;
    }

    /**
     * Opens a session, waiting up to {@code storm.zookeeper.connection.timeout} for ZooKeeper to answer.
     *
     * @throws IOException with a message for the operator
     */
    public static ZooKeeperStore connect(Settings settings) throws IOException {
        int port = settings.integer("storm.zookeeper.port");
        String servers = settings.texts("storm.zookeeper.servers").stream()
                .map(host -> host + ":" + port)
                .collect(Collectors.joining(","));
        if (servers.isEmpty()) {
            throw new ConfigException("storm.zookeeper.servers must name at least one host.");
        }
        String root = ZKPaths.makePath(settings.text("storm.zookeeper.root"), "gale");
        int patienceMillis = settings.integer("storm.zookeeper.connection.timeout");
        CuratorFramework client = startClient(servers, settings);
        if (!awaitConnection(client, servers, patienceMillis)) {
            client.close();
            throw new IOException("Cannot reach ZooKeeper at " + servers + ". Start it (`storm dev-zookeeper` runs one"
                    + " for this machine), or correct storm.zookeeper.servers and storm.zookeeper.port.");
        }
        client.getConnectionStateListenable().addListener((unused, state) -> logChange(servers, state));
        return new ZooKeeperStore(client, root);
    }

    /** Returns a client that connects in the background. */
    static CuratorFramework startClient(String servers, Settings settings) {
        int sessionMillis = settings.integer("storm.zookeeper.session.timeout");
        CuratorFramework client = CuratorFrameworkFactory.builder()
                .connectString(servers)
                .ensembleTracker(false)
                .defaultData(new byte[0])
                .dontUseContainerParents()
                .sessionTimeoutMs(sessionMillis)
                .connectionTimeoutMs(Math.min(settings.integer("storm.zookeeper.connection.timeout"), sessionMillis))
                .retryPolicy(new RetryNTimes(1, 100))
                .build();
        client.start();
        return client;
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
        Election election = new Election(client, root, nimbus, candidate);
        recipes.add(election);
        election.enter();
    }

    @Override
    public void close() {
        // Ending the session removes its nodes. Without ZooKeeper, closing each recipe would only wait for it.
        if (client.getZookeeperClient().isConnected()) {
            recipes.forEach(CloseableUtils::closeQuietly);
        }
        client.close();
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

    private static boolean awaitConnection(CuratorFramework client, String servers, int millis) {
        try {
            if (client.blockUntilConnected(Math.max(1, Math.min(millis, SILENT_WAIT_MILLIS)), TimeUnit.MILLISECONDS)) {
                return true;
            }
            int rest = millis - SILENT_WAIT_MILLIS;
            if (rest <= 0) {
                return false;
            }
            LOG.warn("No answer from ZooKeeper at {}. Trying for {} s more.", servers, rest / 1000);
            return client.blockUntilConnected(rest, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void logChange(String servers, ConnectionState state) {
        if (state == ConnectionState.SUSPENDED) {
            LOG.warn("Lost touch with ZooKeeper at {}. Workers run on, and commands fail until it is back.", servers);
        } else if (state == ConnectionState.RECONNECTED) {
            LOG.info("ZooKeeper is back");
        }
    }
}
