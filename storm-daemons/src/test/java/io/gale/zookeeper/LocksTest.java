package io.gale.zookeeper;

import static io.gale.cluster.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Office;
import io.gale.cluster.Office.Shelf;
import io.gale.cluster.Parts;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.TestKeys;
import io.gale.config.Settings;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.TrustedZooKeepers;
import io.gale.trident.progress.Journal;
import io.gale.trident.progress.ProgressStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ACLs in a real ZooKeeper as a key is turned on, replaced and turned off. */
class LocksTest {
    private static final String ROOT = "/storm/gale";
    private static final String OPEN = "anyone";
    private static final String OLD = "gale-" + TestKeys.OLD.id();
    private static final String NEW = "gale-" + TestKeys.NEW.id();

    @TempDir
    Path folder;

    private final Parts parts = new Parts();
    private EmbeddedZooKeeper zooKeeper;
    private CuratorFramework stranger;
    private CuratorFramework inspector;

    @BeforeEach
    void start() throws IOException {
        zooKeeper = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
        stranger = client(keyless());
        inspector = client(host("inspector", 1));
    }

    @AfterEach
    void stop() {
        parts.close();
    }

    @Test
    void aNewClusterIsLockedAndTheRootThatItSharesWithStormIsNot() throws Exception {
        register(store(host("supervisor", 0)), "s");
        lead(store(host("nimbus", 0)), "n").put(Shelf.TOPOLOGIES, "t", "x".repeat(FencedOffice.NODE_BYTES + 1));

        assertThat(holders(ROOT))
                .hasSizeGreaterThan(8)
                .allSatisfy((path, holder) -> assertThat(holder).as(path).isEqualTo(OLD));
        assertThatThrownBy(() -> stranger.getData().forPath(ROOT + "/topologies/t"))
                .isInstanceOf(NoAuthException.class);
        assertThatThrownBy(() -> stranger.create().forPath(ROOT + "/nimbuses/x"))
                .isInstanceOf(NoAuthException.class);
        stranger.create().forPath("/storm/assignments");
    }

    @Test
    void turningTheKeyOnLocksWhatIsThereAndPutsOutALeaderWithoutIt() throws Exception {
        stranger.create().creatingParentsIfNeeded().forPath("/storm/storms/theirs");
        lead(store(keyless()), "open").put(Shelf.TOPOLOGIES, "t", "kept");
        stranger.create()
                .creatingParentsIfNeeded()
                .withMode(CreateMode.EPHEMERAL)
                .forPath(ROOT + "/supervisors/x");

        assertThat(lead(store(host("nimbus", 0)), "n").readAll(Shelf.TOPOLOGIES))
                .containsEntry("t", "kept");
        assertThat(holders(ROOT)).doesNotContainKey(ROOT + "/supervisors/x").doesNotContainValue(OPEN);
        assertThat(holders("/storm/storms").values()).containsOnly(OPEN);
    }

    @Test
    void aDaemonThatIsLockedOutSaysSo() throws Exception {
        lead(store(host("nimbus", 0)), "n");
        Map<String, Object> other = host("other", 0);
        TestKeys.write(folder.resolve("other"), KeyFile.of(TestKeys.NEW));

        assertThatThrownBy(() -> store(keyless())).hasMessageContainingAll(ROOT, "has no key", "storm key unlock");
        assertThatThrownBy(() -> store(other)).hasMessageContainingAll(ROOT, "locked against the key");
    }

    @Test
    void aReplacementReachesEveryNodeAlsoThoseOfAHostThatLagsAndOfAKilledTopology() throws Exception {
        Office office = lead(store(host("nimbus", 1)), "n");
        ClusterStore lagging = store(host("supervisor", 1));
        runBatch(host("supervisor", 1), "killed").close();
        runBatch(with(host("supervisor", 1), "transactional.zookeeper.root", "/own"), "running");

        host("nimbus", 2);
        await().until(() -> holders(ROOT + "/nimbuses").containsValue(NEW));
        register(lagging, "late");
        host("supervisor", 2);
        host("nimbus", 3);

        for (String top : List.of(ROOT, "/transactional/killed", "/own/running")) {
            await().untilAsserted(() -> assertThat(holders(top).values()).containsOnly(NEW));
        }
        office.put(Shelf.TOPOLOGIES, "t", "still leading");
        assertThatThrownBy(() -> store(host("thief", 0))).hasMessageContaining("locked against the key");
    }

    @Test
    void aReplacementWhileNothingRunsLocksNobodyOut() throws Exception {
        try (ClusterStore before = store(host("before", 0))) {
            lead(before, "n").put(Shelf.TOPOLOGIES, "t", "kept");
        }
        runBatch(host("before", 0), "words").close();

        assertThat(lead(store(host("after", 3)), "n").readAll(Shelf.TOPOLOGIES)).containsEntry("t", "kept");
        runBatch(host("after", 3), "words");
        assertThat(holders(ROOT).values()).containsOnly(NEW);
        assertThat(holders("/transactional/words").values()).containsOnly(NEW);
    }

    @Test
    void aSupervisorThatMissedTheStepsLearnsWhoLeadsOnceItHasTheFile() throws Exception {
        AtomicReference<List<NimbusInfo>> seen = new AtomicReference<>(List.of());
        try (ClusterStore former = store(host("former", 1))) {
            lead(former, "former");
            store(host("supervisor", 0)).watchNimbuses(seen::set);
            await().until(() -> !seen.get().isEmpty());
            store(host("nimbus", 3)).standForElection(new NimbusInfo("next", "host", 6627, 0, ""), new Hopeful());
        }

        host("supervisor", 3);
        await().untilAsserted(
                        () -> assertThat(seen.get()).extracting(NimbusInfo::id).containsExactly("next"));
    }

    @Test
    void aSessionThatFollowsAnExpiredOneLogsInAgain() throws Exception {
        lead(store(host("nimbus", 0)), "n");
        long expired = inspector.getZookeeperClient().getZooKeeper().getSessionId();
        inspector.getZookeeperClient().getZooKeeper().getTestable().injectSessionExpiration();

        await().until(() -> inspector.getZookeeperClient().getZooKeeper().getSessionId() != expired);
        await().ignoreExceptions().until(() -> holders(ROOT).containsValue(OLD));
    }

    @Test
    void progressThatGaleMadeWithoutAKeyIsLockedButNotTheFoldersAboveIt() throws Exception {
        runBatch(keyless(), "logs/earlier").close();
        runBatch(host("worker", 0), "logs/earlier");
        runBatch(host("worker", 0), "new/one");

        assertThat(holders("/transactional"))
                .allSatisfy((path, holder) -> assertThat(holder)
                        .as(path)
                        .isEqualTo(path.matches("/transactional(/logs|/new)?") ? OPEN : OLD));
        assertThatThrownBy(() -> runBatch(keyless(), "new/one")).hasMessageContaining("storm key unlock");
    }

    @Test
    void stormsOwnProgressStaysOpenUntilItIsLockedAndCanBeHandedBack() throws Exception {
        String stream = "/transactional/words";
        stranger.create().creatingParentsIfNeeded().forPath(stream + "/coordinator/currtx", "7".getBytes(UTF_8));
        runBatch(host("worker", 0), "words").close();
        assertThat(holders(stream))
                .containsEntry(stream, OPEN)
                .containsEntry(stream + "/coordinator/currtx", OPEN)
                .containsEntry(stream + "/coordinator/meta/7", OLD)
                .containsEntry(stream + "/gale/generation", OLD);

        ManualLocks locks = new ManualLocks(new Settings(host("operator", 0)));
        assertThat(locks.lock(List.of("words"))).isEqualTo(3);
        assertThat(holders(stream).values()).containsOnly(OLD);
        assertThatThrownBy(() -> locks.unlock(List.of("words", "wrods"))).hasMessageContaining("/transactional/wrods");
        locks.unlock(List.of("words"));
        assertThat(holders(stream).values()).containsOnly(OPEN);
    }

    @Test
    void aClusterThatIsStoppedCanGoBackToNoKey() throws Exception {
        ManualLocks locks = new ManualLocks(new Settings(host("operator", 0)));
        try (ClusterStore running = store(host("nimbus", 0))) {
            lead(running, "n").put(Shelf.TOPOLOGIES, "t", "kept");
            runBatch(host("worker", 0), "words").close();
            assertThatThrownBy(locks::unlockAll).hasMessageContaining("Stop all nimbuses");
        }
        locks.unlockAll();

        assertThat(lead(store(keyless()), "n").readAll(Shelf.TOPOLOGIES)).containsEntry("t", "kept");
        assertThat(holders("/transactional").values()).containsOnly(OPEN);
    }

    @Test
    void aTopologysOwnZooKeeperLocksItsProgressWithASecretThatIsNotTheClusters() throws Exception {
        lead(store(host("nimbus", 0)), "n");
        runBatch(asGuest(host("worker", 0)), "words").close();

        Settings settings = new Settings(asGuest(host("worker", 0)));
        String servers = Session.serversOf(settings);
        CuratorFramework guest = parts.add(
                        Approach.to(servers, settings).open(settings).connected())
                .client();
        assertThat(guest.getACL().forPath("/transactional/words"))
                .isNotEqualTo(inspector.getACL().forPath(ROOT));
        assertThatThrownBy(() -> guest.getChildren().forPath(ROOT)).isInstanceOf(NoAuthException.class);
        assertThatThrownBy(() -> stranger.getChildren().forPath("/transactional/words"))
                .isInstanceOf(NoAuthException.class);

        runBatch(asGuest(host("later", 3)), "words").close();
        runBatch(host("later", 3), "words");
    }

    @Test
    void progressThatTheClustersSecretLockedIsHandedOverToAGuest() throws Exception {
        runBatch(host("worker", 0), "words").close();
        byte[] batch = inspector.getData().forPath("/transactional/words/coordinator/meta/1");

        assertThatThrownBy(() -> runBatch(asGuest(host("worker", 0)), "words"))
                .hasMessageContaining(TrustedZooKeepers.SETTING);
        new ManualLocks(new Settings(host("operator", 0))).unlock(List.of("words"));
        ProgressStore store = parts.add(ProgressStore.open(asGuest(host("worker", 0))));
        store.protect("words");

        assertThat(store.read("/words/coordinator/meta/1")).isEqualTo(batch);
        assertThat(holders("/transactional/words").values()).containsOnly(OLD);
    }

    @Test
    void progressOpensForATopologyThatStillNamesAReplacedServer() throws Exception {
        runBatch(host("worker", 0), "words").close();
        Map<String, Object> stale =
                with(host("later", 0), "storm.zookeeper.servers", List.of("127.0.0.9", "127.0.0.1"));

        Settings settings = new Settings(stale);
        assertThat(Approach.to(Session.serversOf(settings), settings))
                .isEqualTo(new Approach("127.0.0.1:" + zooKeeper.port(), Login.CLUSTER));
        runBatch(stale, "words");
    }

    @Test
    void loginsKeepTheFormsThatStoredNodesAreLockedWith() {
        assertThat(Login.CLUSTER.of("id", "secret")).isEqualTo("gale-id:secret");
        assertThat(Login.GUEST.of("id", "secret"))
                .isEqualTo("gale-id:224678fa9e8b83e7cb70b308b75b54f9f8c6de9c7b9b9ed7700414bd69cf3be6");
    }

    /** The settings of a task on a host whose cluster has another ZooKeeper. */
    private static Map<String, Object> asGuest(Map<String, Object> conf) {
        return with(conf, TrustedZooKeepers.SETTING, List.of("127.0.0.1:1"));
    }

    /** Returns the user that each node of a subtree lets in. */
    private Map<String, String> holders(String top) throws Exception {
        Map<String, String> holders = new TreeMap<>();
        holders.put(
                top,
                inspector.getACL().forPath(top).stream()
                        .map(entry -> entry.getId().getId().replaceFirst(":.*", ""))
                        .collect(Collectors.joining(" ")));
        for (String child : inspector.getChildren().forPath(top)) {
            holders.putAll(holders(ZKPaths.makePath(top, child)));
        }
        return holders;
    }

    private ProgressStore runBatch(Map<String, Object> conf, String stream) throws IOException {
        ProgressStore store = parts.add(ProgressStore.open(conf));
        Journal journal = new Journal(store, List.of(stream), Set.of(), conf);
        journal.beginGeneration(false);
        journal.start(journal.oldest(), new ArrayList<>(List.of("batch")));
        return store;
    }

    private void register(ClusterStore store, String id) {
        store.register(new SupervisorInfo(id, "host", List.of(6700), "{}", 400, 4096, 0, ""));
        await().ignoreExceptions()
                .until(() -> inspector.checkExists().forPath(ROOT + "/supervisors/" + id + "-0") != null);
    }

    private static Office lead(ClusterStore store, String id) throws Exception {
        Hopeful hopeful = new Hopeful();
        store.standForElection(new NimbusInfo(id, "host", 6627, 0, ""), hopeful);
        Office office = hopeful.awaitOffice();
        office.readAll(Shelf.TOPOLOGIES);
        return office;
    }

    private ClusterStore store(Map<String, Object> conf) throws IOException {
        return parts.add(ZooKeeperStore.connect(new Settings(conf)));
    }

    private CuratorFramework client(Map<String, Object> conf) throws IOException {
        Settings settings = new Settings(conf);
        return parts.add(new Session(Session.serversOf(settings), settings).connected())
                .client();
    }

    /** Gives a host the key file as it is after a step, and returns that host's settings. */
    private Map<String, Object> host(String name, int step) throws IOException {
        Path key = TestKeys.write(folder.resolve(name), TestKeys.afterStep(step));
        return with(keyless(), Keyring.FILE, key.toString());
    }

    private Map<String, Object> keyless() {
        return Map.of(
                "storm.zookeeper.servers",
                List.of("127.0.0.1"),
                "storm.zookeeper.port",
                zooKeeper.port(),
                TrustedZooKeepers.SETTING,
                List.of("127.0.0.1:" + zooKeeper.port()),
                "storm.zookeeper.connection.timeout",
                60_000,
                "storm.zookeeper.session.timeout",
                60_000);
    }

    private static Map<String, Object> with(Map<String, Object> conf, String key, Object value) {
        Map<String, Object> more = new HashMap<>(conf);
        more.put(key, value);
        return more;
    }
}
