package io.gale.formats;

import static io.gale.cluster.Waits.await;
import static io.gale.formats.SampleRecords.ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.blob.BlobDownload;
import io.gale.client.Endpoints;
import io.gale.cluster.Folders;
import io.gale.cluster.Parts;
import io.gale.cluster.Ports;
import io.gale.cluster.Records;
import io.gale.cluster.StateRecord;
import io.gale.cluster.StoredFile;
import io.gale.config.ConfigFiles;
import io.gale.generated.Control;
import io.gale.generated.StateOwner;
import io.gale.nimbus.NimbusDaemon;
import io.gale.supervisor.SupervisorDaemon;
import io.gale.text.Json;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real daemons start on the ZooKeeper and the folders that an earlier release, or a later one, has left. */
class StoredClusterTest {
    private static final String ROOT = "/storm/gale/";
    private static final String LATER = "{\"format\":2}";
    private static final StateOwner TASK = new StateOwner(ID, 1, "host", 6700);

    @TempDir
    Path folder;

    private final Parts parts = new Parts();
    private final Map<String, String> nodes = new TreeMap<>();
    private EmbeddedZooKeeper server;
    private CuratorFramework zooKeeper;

    @BeforeEach
    void restoreFormatOne() throws Exception {
        server = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
        zooKeeper = parts.add(CuratorFrameworkFactory.newClient("127.0.0.1:" + server.port(), new RetryOneTime(100)));
        zooKeeper.start();
        String topology = SampleRecords.stored("topology.json").get(0);
        // As a record that is too large for one node.
        put("topologies/" + ID, "@first second");
        put("topologies/" + ID + "/first", topology.substring(0, 100));
        put("topologies/" + ID + "/second", topology.substring(100));
        put("errors/" + ID, SampleRecords.storedErrors().get(0));
        put("states/" + ID, SampleRecords.stored("state.json").get(0));
        put("blobs/k", SampleRecords.stored("blob.json").get(0));
        for (byte[] content : SampleRecords.files()) {
            save(content);
        }
    }

    @AfterEach
    void stop() {
        parts.close();
    }

    @Test
    void nimbusServesAllThatWasStoredAndSweepsOnlyTheRest() throws Exception {
        Path unused = save("of a submit that broke off".getBytes(UTF_8));

        Control.Client nimbus = startNimbus();

        await().ignoreExceptions().until(() -> nimbus.getTopologySummaries().size() == 1);
        TopologyInfo info = nimbus.getTopologyInfo(ID);
        assertThat(info.get_status()).isEqualTo("ACTIVE");
        assertThat(info.get_executors())
                .singleElement()
                .satisfies(executor -> assertThat(executor.get_port()).isEqualTo(6700));
        assertThat(info.get_errors().get("numbers"))
                .extracting(ErrorInfo::get_error)
                .containsExactly(SampleRecords.ERROR.text());
        assertThat(nimbus.getUserTopology(ID).get_spouts()).containsOnlyKeys("numbers");
        assertThat(Json.parseObject(nimbus.getTopologyConf(ID)))
                .containsEntry("own.key", List.of("é", 1))
                .containsEntry("topology.max.spout.pending", 5);
        assertThat(new BlobDownload(nimbus, nimbus.beginBlobDownload("k"))).hasBinaryContent(SampleRecords.BLOB);
        assertThat(nimbus.recoverCheckpoints(TASK)).isEqualTo(4);
        assertThat(nimbus.readState(TASK, "numbers-1").get_segments())
                .containsExactly(StoredFile.of(SampleRecords.SEGMENT).toReference());
        await().until(() -> !Files.exists(unused));
        assertThat(Folders.list(files())).hasSameSizeAs(SampleRecords.files());
        assertThat(files().resolveSibling("format-1")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"topologies/later", "errors/later", "states/later", "blobs/later"})
    void nimbusDoesNotLeadOverALaterRecordAndSaysSo(String node) throws Exception {
        put(node, LATER);
        // A leader removes these two, but they may belong with the record that it cannot read.
        put("errors/other", SampleRecords.storedErrors().get(0));
        put("states/other", SampleRecords.stored("state.json").get(0));
        Path ofLater = save("known only to the later record".getBytes(UTF_8));

        Control.Client nimbus = startNimbus();

        await().untilAsserted(() -> assertThatThrownBy(nimbus::getTopologySummaries)
                .hasMessageContainingAll(node, "format 2", "later release"));
        assertNodesUntouched();
        assertThat(ofLater).exists();
    }

    @Test
    void aLaterManifestStopsItsStateAndEverySweep() throws Exception {
        byte[] manifest = LATER.getBytes(UTF_8);
        Path file = save(manifest);
        put("states/" + ID, Records.write(new StateRecord(StoredFile.of(manifest), 4, 9_999)));

        Control.Client nimbus = startNimbus();

        await().untilAsserted(() -> assertThatThrownBy(() -> nimbus.readState(TASK, "numbers-1"))
                .hasMessageContainingAll(file.toString(), "format 2", "later release"));
        assertThatThrownBy(() -> nimbus.beginCheckpoint(TASK)).hasMessageContaining("format 2");
        assertThatThrownBy(nimbus::listNeededFiles).hasMessageContaining("manifest");
        // Nimbus makes this folder at the end of a round of housekeeping.
        await().until(() -> Files.exists(files().resolveSibling("statistics")));
        assertNodesUntouched();
        assertThat(Folders.list(files())).hasSize(SampleRecords.files().size() + 1);
    }

    @ParameterizedTest
    @CsvSource({
        "nimbus, format-2, inbox/draft-1.part",
        "supervisor, format-2, workers.sock",
        "supervisor, workers/6700/launch.json, workers.sock",
        "supervisor, topologies/a/blob-0/record.json, workers.sock"
    })
    void aDaemonDoesNotStartOnALaterFolder(String daemon, String later, String clearedAtStart) throws Exception {
        Path home = folder.resolve("gale").resolve(daemon);
        List<Path> left = List.of(home.resolve(later), home.resolve(clearedAtStart));
        for (Path file : left) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, LATER);
        }

        assertThatThrownBy(() -> parts.add(
                        daemon.equals("nimbus") ? NimbusDaemon.start(conf()) : SupervisorDaemon.start(conf())))
                .hasMessageContainingAll(home.toString(), "format 2", "later release");

        assertThat(left).allSatisfy(file -> assertThat(file).hasContent(LATER));
    }

    private void assertNodesUntouched() throws Exception {
        for (Map.Entry<String, String> node : nodes.entrySet()) {
            assertThat(zooKeeper.getData().forPath(ROOT + node.getKey()))
                    .asString(UTF_8)
                    .isEqualTo(node.getValue());
        }
    }

    private void put(String node, String content) throws Exception {
        nodes.put(node, content);
        zooKeeper.create().orSetData().creatingParentsIfNeeded().forPath(ROOT + node, content.getBytes(UTF_8));
    }

    private Path files() {
        return folder.resolve("gale/nimbus/files");
    }

    private Path save(byte[] content) throws IOException {
        return Files.write(
                Files.createDirectories(files()).resolve(StoredFile.of(content).sha256()), content);
    }

    private Control.Client startNimbus() throws Exception {
        int port = parts.add(NimbusDaemon.start(conf())).port();
        return new Control.Client(
                parts.add(Endpoints.open(Map.of(), "localhost", port)).protocol());
    }

    private Map<String, Object> conf() throws IOException {
        return Utils.merge(
                ConfigFiles.defaults(),
                Map.of(
                        "storm.zookeeper.servers", List.of("127.0.0.1"),
                        "storm.zookeeper.port", server.port(),
                        "storm.local.dir", folder.toString(),
                        "nimbus.task.timeout.secs", 3_600,
                        "nimbus.supervisor.timeout.secs", 3_600,
                        "nimbus.thrift.port", Ports.free()));
    }
}
