package io.gale.nimbus;

import static io.gale.cluster.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.blob.BlobDownload;
import io.gale.blob.BlobUpload;
import io.gale.client.Endpoints;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.Folders;
import io.gale.cluster.Parts;
import io.gale.cluster.Ports;
import io.gale.cluster.Records;
import io.gale.cluster.StateManifest;
import io.gale.cluster.StateRecord;
import io.gale.cluster.StoredFile;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.generated.Control;
import io.gale.generated.FileReference;
import io.gale.generated.StaleStateException;
import io.gale.generated.StateOwner;
import io.gale.generated.StateWrite;
import io.gale.supervisor.Supervisor;
import io.gale.zookeeper.EmbeddedZooKeeper;
import io.gale.zookeeper.ZooKeeperStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Blobs and state on real Nimbuses and a real ZooKeeper. The test plays the supervisor and the tasks. */
class StorageTest {
    private static final int PORT = 6700;
    private static final SettableBlobMeta OPEN = new SettableBlobMeta(List.of());

    @TempDir
    Path folder;

    private final Parts parts = new Parts();
    private EmbeddedZooKeeper zooKeeper;
    private NimbusDaemon first;
    private Control.Client nimbus;

    @BeforeEach
    void start() throws Exception {
        zooKeeper = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
        first = start("a");
        nimbus = client(first);
        await().ignoreExceptions().until(() -> nimbus.getTopologySummaries().isEmpty());
    }

    @AfterEach
    void stop() {
        parts.close();
    }

    @Test
    void aBlobOutlivesItsLeaderAndADamagedCopyIsReplaced() throws Exception {
        Control.Client standby = startStandby();
        String text = "0123456789".repeat(120_000);
        try (OutputStream out = new BlobUpload(nimbus, nimbus.beginCreateBlob("big", OPEN))) {
            out.write(text.getBytes(UTF_8));
        }
        assertThat(fileOf("b", text)).hasContent(text);
        assertThat(nimbus.getBlobReplication("big")).isEqualTo(2);

        Files.writeString(fileOf("a", text), text.replace('5', '6'));
        assertThat(new BlobDownload(nimbus, nimbus.beginBlobDownload("big"))).hasContent(text);

        first.close();
        await().ignoreExceptions().until(() -> standby.isRemoteBlobExists("big"));
        assertThat(new BlobDownload(standby, standby.beginBlobDownload("big"))).hasContent(text);

        Files.writeString(fileOf("b", text), text.replace('5', '6'));
        assertThatThrownBy(() -> standby.beginBlobDownload("big")).hasMessageContaining("has a whole copy");
    }

    @Test
    void aJarThatIsDamagedButKeepsItsLengthIsFetchedAgainOnceItHasBeenServed() throws Exception {
        startStandby();
        submit();
        Files.writeString(fileOf("a", "a jar"), "a jab");

        nimbus.readFile(digestOf("a jar"), 0);

        await().untilAsserted(() -> assertThat(fileOf("a", "a jar")).hasContent("a jar"));
    }

    @Test
    void aCheckpointTakesEffectWholeWithOneWriteAndAnEmptyOneWithNone() throws Exception {
        StateOwner owner = submit();
        assertThat(nimbus.recoverCheckpoints(owner)).isEqualTo(-1);
        long txid = nimbus.beginCheckpoint(owner);
        int writes = recordStat(owner).getVersion();
        for (int task = 0; task < 10; task++) {
            write(nimbus, owner, "count-" + task, 0, "first " + task, txid);
        }
        assertThat(nimbus.readState(owner, "count-3").get_segments()).isEmpty();

        assertThat(nimbus.commitCheckpoint(owner, txid)).isTrue();
        assertThat(nimbus.commitCheckpoint(owner, txid)).isTrue();
        assertThat(nimbus.commitCheckpoint(owner, nimbus.beginCheckpoint(owner)))
                .isTrue();

        assertThat(nimbus.readState(owner, "count-3").get_segments())
                .extracting(FileReference::get_sha256)
                .containsExactly(digestOf("first 3"));
        assertThat(recordStat(owner).getVersion()).isEqualTo(writes + 1);
        assertThat(recordStat(owner).getDataLength()).isLessThan(200);

        nimbus.killTopologyWithOpts("t", LocalCluster.KILL_NOW);
        assertThat(recordStat(owner)).isNull();
        await().until(() -> Folders.list(folder.resolve("a/gale/nimbus/files")).isEmpty());
    }

    @Test
    void aStandbyHasEveryCommitAndCallsOffTheCheckpointThatWasOpen() throws Exception {
        Control.Client standby = startStandby();
        StateOwner owner = submit();
        long committed = commit(owner, 0, "kept");
        long open = nimbus.beginCheckpoint(owner);
        write(nimbus, owner, "s", 1, "dropped", open);

        first.close();

        await().ignoreExceptions().until(() -> standby.readState(owner, "s").get_version() == 1);
        assertThat(fileOf("b", "kept")).hasContent("kept");
        assertThat(standby.commitCheckpoint(owner, committed)).isTrue();
        assertThat(standby.commitCheckpoint(owner, open)).isFalse();
        assertThat(standby.beginCheckpoint(owner)).isGreaterThan(open);
    }

    @Test
    void aLeaderThatMissedACommitWaitsForTheOneThatHasIt() throws Exception {
        StateOwner owner = submit();
        commit(owner, 0, "kept");
        first.close();

        Control.Client newcomer = client(start("b"));
        await().untilAsserted(() ->
                assertThatThrownBy(() -> newcomer.readState(owner, "s")).hasMessageContaining("latest state"));

        start("a");
        await().ignoreExceptions().until(() -> newcomer.readState(owner, "s").get_version() == 1);
        await().until(() -> Files.exists(fileOf("b", "kept")));
    }

    @Test
    void aWorkerThatWasReplacedCanWriteNothing() throws Exception {
        StateOwner owner = submit();
        commit(owner, 0, "kept");
        long calledOff = nimbus.beginCheckpoint(owner);
        long txid = nimbus.beginCheckpoint(owner);
        StateOwner elsewhere = new StateOwner(owner.get_topology_id(), 1, "here", PORT + 1);

        assertThatThrownBy(() -> write(nimbus, elsewhere, "s", 1, "x", txid))
                .hasMessageContaining("no longer assigned");
        assertThatThrownBy(() -> nimbus.commitCheckpoint(elsewhere, txid)).hasMessageContaining("no longer assigned");
        assertThatThrownBy(() -> write(nimbus, owner, "s", 0, "x", txid)).isInstanceOf(StaleStateException.class);
        assertThatThrownBy(() -> write(nimbus, owner, "s", 1, "x", calledOff)).hasMessageContaining("called off");

        assertThat(nimbus.commitCheckpoint(owner, txid)).isTrue();
        assertThat(nimbus.readState(owner, "s").get_version()).isOne();
        assertThat(folder.resolve("a/gale/nimbus/inbox")).isEmptyDirectory();
    }

    @Test
    void readsTheRecordsOfFormatOne() throws IOException {
        StoredFile file = new StoredFile("ab".repeat(32), 5);
        String json = "{\"sha256\":\"" + file.sha256() + "\",\"size\":5}";

        assertThat(Records.read(
                        "{\"key\":\"k\",\"version\":7,\"file\":" + json
                                + ",\"access\":\"o::r--\",\"replication\":3,\"format\":1}",
                        BlobRecord.class))
                .isEqualTo(new BlobRecord("k", 7, file, "o::r--", 3));
        assertThat(Records.read(
                        "{\"manifest\":" + json + ",\"committedTxid\":4,\"reservedTxid\":9,\"format\":1}",
                        StateRecord.class))
                .isEqualTo(new StateRecord(file, 4, 9));
        assertThat(Records.read(
                                "{\"namespaces\":{\"s\":{\"version\":2,\"segments\":[" + json + "]}},\"format\":1}",
                                StateManifest.class)
                        .logOf("s"))
                .isEqualTo(new StateManifest.Log(2, List.of(file)));
    }

    private long commit(StateOwner owner, long version, String segment) throws TException {
        long txid = nimbus.beginCheckpoint(owner);
        write(nimbus, owner, "s", version, segment, txid);
        assertThat(nimbus.commitCheckpoint(owner, txid)).isTrue();
        return txid;
    }

    private static void write(
            Control.Iface nimbus, StateOwner owner, String namespace, long version, String segment, long txid)
            throws TException {
        StateWrite write = new StateWrite(namespace, version, 0, upload(nimbus, segment));
        write.set_txid(txid);
        nimbus.writeState(owner, write);
    }

    private static String upload(Control.Iface nimbus, String content) throws TException {
        String token = nimbus.beginFileUpload();
        nimbus.uploadChunk(token, ByteBuffer.wrap(content.getBytes(UTF_8)));
        nimbus.finishFileUpload(token);
        return token;
    }

    /** Returns a task of a topology that has been given the one slot. */
    private StateOwner submit() throws Exception {
        Settings settings = new Settings(Utils.merge(conf("s"), Map.of("supervisor.slots.ports", List.of(PORT))));
        SupervisorInfo supervisor = Supervisor.describe("s", "here", settings);
        parts.add(ZooKeeperStore.connect(settings)).register(supervisor);
        String report = Records.write(new SupervisorReport(supervisor, List.of(), List.of(), List.of()));
        nimbus.report(report);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x");
        nimbus.submitTopology("t", upload(nimbus, "a jar"), "{}", builder.createTopology());
        await().until(() -> {
            nimbus.report(report);
            return nimbus.getTopologySummaryByName("t").get_num_workers() == 1;
        });
        return new StateOwner(nimbus.getTopologySummaryByName("t").get_id(), 1, "here", PORT);
    }

    private @Nullable Stat recordStat(StateOwner owner) throws Exception {
        try (CuratorFramework client =
                CuratorFrameworkFactory.newClient("127.0.0.1:" + zooKeeper.port(), new RetryOneTime(100))) {
            client.start();
            return client.checkExists().forPath("/storm/gale/states/" + owner.get_topology_id());
        }
    }

    private Path fileOf(String name, String content) {
        return folder.resolve(name).resolve("gale/nimbus/files").resolve(digestOf(content));
    }

    private static String digestOf(String content) {
        return StoredFile.of(content.getBytes(UTF_8)).sha256();
    }

    private Control.Client startStandby() throws Exception {
        Control.Client standby = client(start("b"));
        await().until(() -> nimbus.getClusterInfo().get_nimbuses_size() == 2);
        await().until(() -> standby.getLeader().get_port() == first.port());
        return standby;
    }

    private NimbusDaemon start(String name) throws IOException {
        return parts.add(NimbusDaemon.start(conf(name)));
    }

    private Map<String, Object> conf(String name) throws IOException {
        return Utils.merge(
                ConfigFiles.defaults(),
                Map.of(
                        "storm.zookeeper.servers", List.of("127.0.0.1"),
                        "storm.zookeeper.port", zooKeeper.port(),
                        "storm.local.dir", folder.resolve(name).toString(),
                        "nimbus.task.launch.secs", 3_600,
                        "nimbus.task.timeout.secs", 3_600,
                        "nimbus.supervisor.timeout.secs", 3_600,
                        "nimbus.thrift.port", Ports.free()));
    }

    private Control.Client client(NimbusDaemon daemon) throws TException {
        return new Control.Client(
                parts.add(Endpoints.open(Map.of(), "localhost", daemon.port())).protocol());
    }
}
