package io.gale.trident;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.trident.progress.Change;
import io.gale.trident.progress.Fence;
import io.gale.trident.progress.Journal;
import io.gale.trident.progress.PartitionLog;
import io.gale.trident.progress.ProgressStore;
import io.gale.trident.progress.UnreadableProgressException;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.utils.ZKPaths;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Progress in a real ZooKeeper, as Storm and operators see it. */
class ProgressTest {
    @TempDir
    static Path folder;

    static EmbeddedZooKeeper server;
    static CuratorFramework zooKeeper;
    static LocalCluster cluster;

    private final World world = new World();
    private final List<ProgressStore> opened = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        server = EmbeddedZooKeeper.start(folder, 0);
        zooKeeper = CuratorFrameworkFactory.newClient("127.0.0.1:" + server.port(), new RetryOneTime(100));
        zooKeeper.start();
        cluster = new LocalCluster("127.0.0.1", (long) server.port());
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
        zooKeeper.close();
        server.close();
    }

    @AfterEach
    void closeStores() {
        opened.forEach(ProgressStore::close);
    }

    @Test
    void isKeptInStormsLayoutAndPruned() throws Exception {
        Topologies.fill(world, "logs/a", 40);
        world.misbehave(1, 4, 0);
        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, true))) {
            Topologies.awaitExactCounts(world);
            cluster.deactivate(world.id);
            Topologies.soon()
                    .until(() -> read("coordinator/currattempts").equals("{}")
                            && cluster.getTopologySummaryByName(world.id)
                                    .get_status()
                                    .equals("INACTIVE"));
        }
        Topologies.soon().untilAsserted(() -> {
            long next = Long.parseLong(read("coordinator/currtx"));
            assertThat(children("coordinator/meta"))
                    .contains(Long.toString(next - 1))
                    .hasSizeLessThan(5);
            assertThat(read("coordinator/meta/" + (next - 1))).isEqualTo("[\"logs/a\"]");
        });
        assertThat(children("user/logs/a"))
                .singleElement()
                .satisfies(txid -> assertThat(read("user/logs/a/" + txid)).isEqualTo("{\"from\":40,\"to\":40}"));
        assertThat(children("gale/typed/user/logs/a")).hasSize(1);
    }

    @Test
    void whatStormLeftIsResumedAtItsNextTry() throws Exception {
        write("coordinator/currtx", "41");
        write("coordinator/currattempts", "{\"41\":2,\"42\":0}");
        write("coordinator/meta/40", "\"forty\"");
        write("coordinator/meta/41", "\"forty-one\"");
        Journal journal = journal("new");

        journal.beginGeneration(true);

        assertThat(journal.oldest()).isEqualTo(41);
        assertThat(journal.metadata(0).before(41)).isEqualTo("forty");
        assertThat(journal.metadata(0).at(41)).isEqualTo("forty-one");
        assertThat(journal.start(41, List.of("forty-one"))).hasToString("41:3");
        journal.commit();
        assertThat(read("coordinator/currtx")).isEqualTo("42");
        assertThat(children("coordinator/meta")).containsExactly("41");

        journal.start(43, List.of("forty-three"));
        journal("new").beginGeneration(true);
        PartitionLog log = new PartitionLog(store(), world.id, Map.of());
        assertThat(log.isInherited(42)).isTrue();
        assertThat(log.isInherited(43)).isFalse();
    }

    @Test
    void anEditOfTheJsonBeatsTheTypedCopy() throws Exception {
        Journal journal = journal("one");
        journal.beginGeneration(true);
        journal.start(1, List.of(5L));
        journal.start(2, List.of(6L));
        write("coordinator/meta/2", "7");

        journal.beginGeneration(false);

        assertThat(journal.metadata(0).at(1)).isEqualTo(5L);
        assertThat(journal.metadata(0).at(2)).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "coordinator/currtx | twelve | coordinator/currtx",
                        "coordinator/currattempts | [1] | coordinator/currattempts",
                "coordinator/meta/1 | garbage | coordinator/meta/1", "coordinator/meta/12 | null | coordinator/currtx",
                "user/a/1 | {\"from\": | user/a/1", "gale/generation | {\"format\":2} | format 2"
            })
    void damageIsNamedAndNeverTakenForAFreshStart(String node, String content, String named) throws Exception {
        write("coordinator/currattempts", "{}");
        write(node, content);

        assertThatThrownBy(() -> journal("one").beginGeneration(true))
                .isInstanceOf(UnreadableProgressException.class)
                .hasMessageContaining(named);
    }

    @Test
    void partitionsWithoutTheirCoordinatorAreNoFreshStart() throws Exception {
        write("user/a/500", "7");

        assertThatThrownBy(() -> journal("one").beginGeneration(true))
                .isInstanceOf(UnreadableProgressException.class)
                .hasMessageContaining("coordinator/currtx");
        assertThat(read("user/a/500")).isEqualTo("7");
    }

    @Test
    void aMasterWhoseProgressVanishesWaitsForIt() throws Exception {
        Journal journal = journal("one");
        journal.beginGeneration(true);
        zooKeeper.delete().deletingChildrenIfNeeded().forPath("/transactional/" + world.id);

        assertThatThrownBy(() -> journal.start(1, List.of("x"))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> journal.beginGeneration(true))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(world.id, "lost from ZooKeeper");
        assertThat(children("coordinator")).isEmpty();
    }

    @Test
    void aReplacedMasterAndItsTasksCanWriteNoMore() throws Exception {
        Journal zombie = journal("same");
        zombie.beginGeneration(true);
        int old = zombie.generations().get(0);
        PartitionLog log = new PartitionLog(store(), world.id, Map.of());
        List<Change> changes = new ArrayList<>();
        log.load(List.of("a")).get("a").put(1, 5, changes);

        Journal successor = journal("same");
        successor.beginGeneration(true);

        assertThatThrownBy(() -> log.write(old, changes)).isInstanceOf(FailedException.class);
        assertThatThrownBy(() -> new Fence(store(), world.id).check(old)).isInstanceOf(FailedException.class);
        assertThatThrownBy(zombie::commit).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> zombie.beginGeneration(true)).hasMessageContaining("taken over");
        assertThat(successor.start(1, List.of("x"))).hasToString("1:0");
        assertThat(children("user/a")).isEmpty();
    }

    @Test
    void aTaskThatFrozeAfterReadingDoesNotWriteOnceItIsReplaced() throws Exception {
        Topologies.fill(world, "a", 20);
        world.trap("after a read", () -> {
            try {
                journal("successor").beginGeneration(true);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            // The freeze is the fault, and has to outlast the fence's lease.
            Utils.sleep(300);
            world.trap(
                    "between writes",
                    () -> world.events.add("retried before the first write: "
                            + world.events("emit ").anyMatch(attempt -> !attempt.endsWith(":0"))));
        });
        TridentTopology topology = new TridentTopology();
        topology.newStream(world.id, new Logs.Opaque(world.id))
                .groupBy(new Fields("n"))
                .persistentAggregate(Stores.opaque(world, "counts"), new Count(), new Fields("count"));

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            Topologies.awaitExactCounts(world);
        }
        assertThat(world.events).contains("retried before the first write: true");
    }

    @Test
    void aStreamThatAnotherClusterIsRunningIsLeftAloneUntilItStops() throws Exception {
        Topologies.fill(world, "a", 10);
        write("coordinator/currattempts", "{}");
        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, true))) {
            Topologies.soon().until(() -> {
                write("coordinator/currattempts", "{}");
                return cluster.getTopologyInfoByName(world.id)
                        .get_errors()
                        .toString()
                        .contains("another cluster");
            });
            assertThat(world.events).isEmpty();
            Topologies.awaitExactCounts(world);
        }
    }

    private Journal journal(String topologyId) {
        return new Journal(store(), List.of(world.id), Set.of(world.id), Map.of(Config.STORM_ID, topologyId));
    }

    private ProgressStore store() {
        ProgressStore store = ProgressStore.open(Map.of(
                Config.STORM_ZOOKEEPER_SERVERS, List.of("127.0.0.1"), Config.STORM_ZOOKEEPER_PORT, server.port()));
        opened.add(store);
        return store;
    }

    private String read(String node) throws Exception {
        return new String(zooKeeper.getData().forPath(path(node)), UTF_8);
    }

    private List<String> children(String node) throws Exception {
        return zooKeeper.checkExists().forPath(path(node)) == null
                ? List.of()
                : zooKeeper.getChildren().forPath(path(node));
    }

    private void write(String node, String content) throws Exception {
        ZKPaths.mkdirs(zooKeeper.getZookeeperClient().getZooKeeper(), path(node), false);
        zooKeeper.create().orSetData().forPath(path(node), content.getBytes(UTF_8));
    }

    private String path(String node) {
        return "/transactional/" + world.id + "/" + node;
    }
}
