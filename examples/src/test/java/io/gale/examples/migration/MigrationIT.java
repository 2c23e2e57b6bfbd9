package io.gale.examples.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.config.ConfigFiles;
import io.gale.config.SettingsYaml;
import io.gale.examples.harness.Command;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.storm.jdbc.bolt.JdbcInsertBolt;
import org.apache.storm.jms.spout.JmsSpout;
import org.apache.storm.kafka.spout.KafkaSpout;
import org.apache.storm.redis.bolt.RedisStoreBolt;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an operator of Storm does first: checks, and starts Gale on the storm.yaml and folders of a live cluster. */
class MigrationIT {
    /** What Storm 2.8 keeps under its root, its local folder and its log folder. */
    private static final List<String> NODES = List.of(
            "/storm/assignments/orders-1-1",
            "/storm/blobstore/orders-1-1-stormjar.jar",
            "/storm/leader-lock/latch",
            "/storm/nimbuses/host:6627",
            "/storm/storms/orders-1-1",
            "/storm/supervisors/one");

    private static final List<String> FILES = List.of(
            "local/blobs/1/data_orders-1-1-stormjar.jar",
            "local/nimbus/inbox/stormjar-1.jar",
            "local/supervisor/stormdist/orders-1-1/stormjar.jar",
            "local/workers/one/heartbeats/1",
            "logs/nimbus.log",
            "logs/supervisor.log",
            "logs/workers-artifacts/orders-1-1/6700/worker.log",
            "logs/workers-artifacts/orders-1-1/6700/worker.yaml");

    @RegisterExtension
    static final TestCluster cluster = TestCluster.empty().with("dev-zookeeper");

    @Test
    void galeRunsOnStormsFileAndFoldersAndLeavesAllOfStormsAlone() throws Exception {
        Path host = cluster.dir("storm");
        plantFiles(host);
        ConfigFiles.read(stormYaml()).forEach(cluster::set);
        cluster.env("STORM_LOG_DIR", host.resolve("logs").toString());
        Stream.of("nimbus", "supervisor")
                .forEach(node -> cluster.set(
                        node, "storm.local.dir", host.resolve("local").toString()));
        Command stormsWorker = cluster.launch(new ProcessBuilder(
                "sh", "-c", "sleep 600; :", "java", "-Dstorm.id=orders-1-1", "-Dstorm.local.dir=" + host + "/local"));
        String address = "127.0.0.1:" + cluster.port("storm.zookeeper.port");
        try (CuratorFramework zooKeeper = CuratorFrameworkFactory.newClient(address, new RetryNTimes(5, 500))) {
            zooKeeper.start();
            for (String node : NODES) {
                zooKeeper.create().creatingParentsIfNeeded().forPath(node);
            }
            Map<String, Object> before = stormsOwn(zooKeeper, host);

            cluster.start("nimbus");
            cluster.start("supervisor");
            Path journal = cluster.dir().resolve("journal");
            cluster.submit(Probe.class, "orders", journal, 100, "-c", "topology.workers=1");
            await().until(() -> Journal.read(journal, "acked").size() == 100);
            cluster.storm("logs", "orders", "-n", 1).succeeded();
            cluster.crash("supervisor");
            Result ended = cluster.launch(cluster.builder("supervisor", "kill_workers"))
                    .result();

            assertThat(ended.out()).isEqualTo("Ended 1 worker.\n");
            assertThat(stormsWorker.process().isAlive()).isTrue();
            assertThat(stormsOwn(zooKeeper, host)).isEqualTo(before);
        }
        assertThat(host.resolve("logs/gale/nimbus.log"))
                .content()
                .containsOnlyOnce("no effect")
                .contains("nimbus.host", "-XX:+UseParNewGC")
                .doesNotContain("java.library.path", "logviewer.appender.name", "drpc.queue.size");
    }

    @Test
    void theConnectorsAndTheManualsSettingsPassTheCheckWhereTheInstallationsOwnAreRefused() throws Exception {
        String added = Manual.code("migration.md", "yaml");
        String text = "\uFEFFui.port: 8080\n" + Files.readString(stormYaml()) + added;
        Path yaml = Files.writeString(cluster.dir().resolve("from windows.yaml"), text.replace("\n", "\r\n"));
        assertThat(SettingsYaml.parse(new ByteArrayInputStream(added.getBytes(UTF_8)), "the manual"))
                .containsKeys("nimbus.thrift.port", "supervisor.slots.ports");
        cluster.set("refused", "nimbus.authorizer", "my.Authorizer");
        String others = jarOf(RedisStoreBolt.class) + "," + jarOf(JdbcInsertBolt.class) + "," + jarOf(JmsSpout.class);

        Command connectors =
                cluster.launch(cluster.builder("refused", "check", jarOf(KafkaSpout.class), yaml, "--jars", others));
        Command examples = cluster.launch("check", Jars.EXAMPLES);

        assertThat(connectors.result().succeeded().out())
                .doesNotContain("lacks")
                .contains("nimbus.host");
        assertThat(connectors.result().err()).isEmpty();
        assertThat(examples.result().succeeded().out()).endsWith("Nothing stands in the way.\n");
    }

    private static void plantFiles(Path host) throws IOException {
        for (String name : FILES) {
            Files.createDirectories(host.resolve(name).getParent());
            // Old enough for any sweep.
            Files.setLastModifiedTime(Files.writeString(host.resolve(name), name), FileTime.fromMillis(0));
        }
    }

    /** Returns every node and file that is not under one named {@code gale}, with what would show a change. */
    private static Map<String, Object> stormsOwn(CuratorFramework zooKeeper, Path host) throws Exception {
        Map<String, Object> found = new TreeMap<>();
        addNodes(zooKeeper, "/storm", found);
        for (Path folder : List.of(host.resolve("local"), host.resolve("logs"))) {
            for (String name : folder.toFile().list((unused, name) -> !name.equals("gale"))) {
                try (Stream<Path> tree = Files.walk(folder.resolve(name))) {
                    for (Path file : tree.toList()) {
                        found.put(file.toString(), Files.getLastModifiedTime(file));
                    }
                }
            }
            found.put(folder.toString(), Files.getPosixFilePermissions(folder));
        }
        return found;
    }

    private static void addNodes(CuratorFramework zooKeeper, String path, Map<String, Object> found) throws Exception {
        Stat stat = zooKeeper.checkExists().forPath(path);
        found.put(path, List.of(stat.getMzxid(), stat.getAversion()));
        for (String child : zooKeeper.getChildren().forPath(path)) {
            if (!child.equals("gale")) {
                addNodes(zooKeeper, path + "/" + child, found);
            }
        }
    }

    private static Path stormYaml() throws URISyntaxException {
        return Path.of(MigrationIT.class.getResource("storm.yaml").toURI());
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
