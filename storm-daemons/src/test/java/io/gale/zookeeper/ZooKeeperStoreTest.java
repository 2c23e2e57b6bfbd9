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
import io.gale.cluster.Records;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.Threads;
import io.gale.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZooKeeperStoreTest {
    private static final String ROOT = "/storm/gale";
    private static final String QUEUE = ROOT + "/nimbuses";

    @TempDir
    Path data;

    private final Parts parts = new Parts();
    private EmbeddedZooKeeper zooKeeper;

    @BeforeEach
    void start() throws IOException {
        zooKeeper = EmbeddedZooKeeper.start(data, 0);
    }

    @AfterEach
    void stop() throws IOException {
        parts.close();
        zooKeeper.close();
    }

    @Test
    void theNextLeaderReadsRecordsOfAnySizeAndName() throws IOException {
        String large = "é".repeat(3 * FencedOffice.NODE_BYTES);
        Office first = stand("a").awaitOffice();
        Hopeful standby = stand("b");
        first.readAll(Shelf.TOPOLOGIES);
        first.put(Shelf.TOPOLOGIES, "größe 1", large);
        first.put(Shelf.TOPOLOGIES, "größe 1", large + "!");
        first.put(Shelf.TOPOLOGIES, "shrunk", large);
        first.put(Shelf.TOPOLOGIES, "shrunk", "{}");
        first.put(Shelf.TOPOLOGIES, "gone", large);
        first.resign();

        Office second = standby.awaitOffice();
        second.delete(Shelf.TOPOLOGIES, "gone");
        second.delete(Shelf.TOPOLOGIES, "never there");
        assertThat(second.readAll(Shelf.TOPOLOGIES).equals(Map.of("größe 1", large + "!", "shrunk", "{}")))
                .isTrue();
    }

    @Test
    void aRestartedNimbusLeadsWithoutWaitingForItsOldSessionWhoseWritesAreFenced() throws Exception {
        // What a dead Nimbus leaves: a session and a node, and nobody who would stand again.
        CuratorFramework session = rawClient();
        String node = session.create()
                .creatingParentsIfNeeded()
                .withMode(CreateMode.EPHEMERAL_SEQUENTIAL)
                .forPath(QUEUE + "/latch-", Records.write(nimbus("a")).getBytes(UTF_8));
        Office old = new FencedOffice(session, ROOT, node, () -> {});
        old.readAll(Shelf.TOPOLOGIES);
        old.put(Shelf.TOPOLOGIES, "t", "{}");

        Office current = stand("a").awaitOffice();

        assertThatThrownBy(() -> old.put(Shelf.TOPOLOGIES, "t", "{stale}")).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> old.delete(Shelf.TOPOLOGIES, "t")).isInstanceOf(IOException.class);
        assertThat(current.readAll(Shelf.TOPOLOGIES)).containsExactly(Map.entry("t", "{}"));
    }

    /** The node may be of an earlier session, and go with that while the present one lives. */
    @Test
    void aLeaderOrAStandbyWhoseNodeGoesStandsAgain() throws Exception {
        CuratorFramework other = rawClient();
        stand("a").awaitOffice();
        stand("b");
        Callable<List<String>> queue = () -> other.getChildren().forPath(QUEUE).stream()
                .sorted(Comparator.comparing(name -> name.substring(name.indexOf("latch-"))))
                .toList();

        for (int place : List.of(1, 0)) {
            String node = await().until(queue, nodes -> nodes.size() == 2).get(place);
            other.delete().forPath(QUEUE + "/" + node);

            assertThat(await().until(queue, nodes -> nodes.size() == 2)).doesNotContain(node);
        }
    }

    @Test
    void tellsWatchersWhoIsThereAndWhoLeads() throws IOException {
        AtomicReference<List<NimbusInfo>> nimbuses = new AtomicReference<>(List.of());
        AtomicReference<List<SupervisorInfo>> supervisors = new AtomicReference<>(List.of());
        ClusterStore watcher = connect();
        watcher.watchNimbuses(nimbuses::set);
        watcher.watchSupervisors(supervisors::set);
        SupervisorInfo supervisor = new SupervisorInfo("s", "host", List.of(1), "{}", 1, 1, 0, "");

        try (ClusterStore session = ZooKeeperStore.connect(settings(zooKeeper.port(), 60_000))) {
            session.register(supervisor);
            await().until(() -> supervisors.get().equals(List.of(supervisor)));
        }
        await().until(() -> supervisors.get().isEmpty());

        Office office = stand("b").awaitOffice();
        stand("a");
        await().until(() -> nimbuses.get().equals(List.of(nimbus("b"), nimbus("a"))));
        office.resign();
        await().until(() -> nimbuses.get().equals(List.of(nimbus("a"), nimbus("b"))));
    }

    @Test
    void aLeaderStepsDownWithoutZooKeeperAndLeadsAgainWhenItIsBack() throws IOException {
        Hopeful only = stand("a");
        only.awaitOffice().readAll(Shelf.ERRORS);
        only.office.put(Shelf.ERRORS, "t", "{}");
        int port = zooKeeper.port();

        zooKeeper.close();
        await().until(() -> only.office == null);
        zooKeeper = EmbeddedZooKeeper.start(data, port);

        assertThat(only.awaitOffice().readAll(Shelf.ERRORS)).containsOnlyKeys("t");
    }

    @Test
    void aNimbusThatIsStartingOutlastsZooKeepersAbsence() throws Exception {
        int port = zooKeeper.port();
        ClusterStore store = parts.add(ZooKeeperStore.connect(new Settings(Map.of(
                "storm.zookeeper.servers",
                List.of("127.0.0.1"),
                "storm.zookeeper.port",
                port,
                "storm.zookeeper.connection.timeout",
                60_000,
                "storm.zookeeper.session.timeout",
                200))));
        zooKeeper.close();
        Hopeful hopeful = new Hopeful();
        FutureTask<Boolean> standing = new FutureTask<>(() -> {
            store.standForElection(nimbus("a"), hopeful);
            return true;
        });
        Threads.start("standing", standing);

        // Longer than Curator tries by itself with so short a session.
        assertThatThrownBy(() -> standing.get(4, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        zooKeeper = EmbeddedZooKeeper.start(data, port);

        assertThat(hopeful.awaitOffice()).isNotNull();
    }

    @Test
    void saysPlainlyThatAPortIsTakenOrThatNothingAnswers() throws IOException {
        assertThatThrownBy(() -> EmbeddedZooKeeper.start(data.resolve("other"), zooKeeper.port()))
                .hasMessageContaining("cannot listen on port " + zooKeeper.port());
        int port = zooKeeper.port();
        zooKeeper.close();
        assertThatThrownBy(() -> ZooKeeperStore.connect(settings(port, 200)))
                .hasMessageStartingWith("Cannot reach ZooKeeper at 127.0.0.1:" + port);
    }

    private Hopeful stand(String id) throws IOException {
        Hopeful hopeful = new Hopeful();
        connect().standForElection(nimbus(id), hopeful);
        return hopeful;
    }

    private CuratorFramework rawClient() {
        CuratorFramework client =
                parts.add(CuratorFrameworkFactory.newClient("127.0.0.1:" + zooKeeper.port(), new RetryOneTime(100)));
        client.start();
        return client;
    }

    private ClusterStore connect() throws IOException {
        return parts.add(ZooKeeperStore.connect(settings(zooKeeper.port(), 60_000)));
    }

    private static NimbusInfo nimbus(String id) {
        return new NimbusInfo(id, "host", 1, 0, "");
    }

    private static Settings settings(int port, int patienceMillis) {
        return new Settings(Map.of(
                "storm.zookeeper.servers", List.of("127.0.0.1"),
                "storm.zookeeper.port", port,
                "storm.zookeeper.connection.timeout", patienceMillis));
    }
}
