package io.gale.nimbus;

import static io.gale.cluster.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.client.Endpoints;
import io.gale.cluster.Folders;
import io.gale.cluster.Parts;
import io.gale.cluster.Ports;
import io.gale.cluster.StoredFile;
import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.generated.Control;
import io.gale.generated.UnavailableException;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Nimbuses on real ports and a real ZooKeeper, with no supervisor. */
class NimbusDaemonTest {
    private static final byte[] JAR = "not really a jar".repeat(100_000).getBytes(UTF_8);

    @TempDir
    Path folder;

    private final Parts parts = new Parts();
    private EmbeddedZooKeeper zooKeeper;

    @BeforeEach
    void startZooKeeper() throws IOException {
        zooKeeper = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
    }

    @AfterEach
    void stop() {
        parts.close();
    }

    @Test
    void aStandbyHasTheJarOfEverySubmitThatWasAcknowledged() throws Exception {
        NimbusDaemon leader = start("a");
        Control.Client first = client(leader);
        first.getTopologySummaries();
        Control.Client standby = client(start("b"));
        await().until(() -> first.getClusterInfo().get_nimbuses_size() == 2);
        await().until(() -> standby.getLeader().get_port() == leader.port());

        submit(first, "t");
        assertThat(StoredFile.of(JAR).isAt(jarOf("b"))).isTrue();
        leader.close();

        await().ignoreExceptions()
                .until(() -> standby.getTopologySummaryByName("t").get_status().equals("ACTIVE"));
    }

    @Test
    void aTopologyIsBrokenUntilANimbusWithItsJarReturns() throws Exception {
        NimbusDaemon first = start("a");
        submit(client(first), "t");
        first.close();

        Control.Client newcomer = client(start("b"));
        assertThat(newcomer.getTopologySummaryByName("t").get_status()).isEqualTo("BROKEN");

        start("a");
        await().until(() -> newcomer.getTopologySummaryByName("t").get_status().equals("ACTIVE"));
    }

    @Test
    void neitherARefusedSubmitNorAKilledTopologyLeavesAFile() throws Exception {
        Control.Client nimbus = client(start("a"));
        Path home = folder.resolve("a/gale/nimbus");
        submit(nimbus, "t");
        assertThatThrownBy(() -> submit(nimbus, "t")).isInstanceOf(AlreadyAliveException.class);
        assertThatThrownBy(() -> submit(nimbus, "a/b")).isInstanceOf(InvalidTopologyException.class);
        assertThat(home.resolve("inbox")).isEmptyDirectory();
        assertThat(Folders.list(home.resolve("files"))).hasSize(3);

        nimbus.killTopologyWithOpts("t", LocalCluster.KILL_NOW);
        await().until(() -> Folders.list(home.resolve("files")).isEmpty());
    }

    @Test
    void refusesAJarThatWasNotUploadedToItsEnd() throws Exception {
        Control.Client nimbus = client(start("a"));
        String token = nimbus.beginFileUpload();
        nimbus.uploadChunk(token, ByteBuffer.wrap(JAR));

        assertThatThrownBy(() -> nimbus.submitTopology("t", token, "{}", topology()))
                .hasMessageContaining("is not on Nimbus");
        assertThatThrownBy(() -> nimbus.uploadChunk("../lock", ByteBuffer.wrap(JAR)))
                .hasMessageContaining("Try again");
        assertThatThrownBy(() -> nimbus.readFile("../lock", 0)).isInstanceOf(UnavailableException.class);
    }

    @Test
    void closesAConnectionThatSendsStrayBytesAndServesOn() throws Exception {
        NimbusDaemon nimbus = start("a");
        byte[] noise = new byte[1_000];
        new Random(1).nextBytes(noise);
        for (int claimed : List.of(noise.length, Integer.MAX_VALUE - 64, -1)) {
            try (Socket stray = new Socket(InetAddress.getLoopbackAddress(), nimbus.port())) {
                stray.getOutputStream()
                        .write(ByteBuffer.allocate(4 + noise.length)
                                .putInt(claimed)
                                .put(noise)
                                .array());
                assertThat(isClosedByPeer(stray)).isTrue();
            }
        }
        assertThat(client(nimbus).getTopologySummaries()).isEmpty();
    }

    @Test
    void refusesACallThatIsTooLargeInWordsAndServesOn() throws Exception {
        Control.Client nimbus = client(start("a"));

        assertThatThrownBy(() -> nimbus.submitTopology("t", "", " ".repeat(17 << 20), topology()))
                .hasMessageContainingAll("submitTopology", "16 MiB", "open or prepare");
        assertThat(nimbus.getTopologySummaries()).isEmpty();
    }

    @Test
    void refusesToStartWithAPlainReason() throws Exception {
        int taken = start("a").port();

        assertThatThrownBy(() -> start("a")).hasMessageContaining("Another nimbus is using");
        assertThatThrownBy(() -> NimbusDaemon.start(Utils.merge(conf("b"), Map.of("nimbus.thrift.port", taken))))
                .hasMessageContaining("cannot listen on port " + taken);
        assertThatThrownBy(
                        () -> NimbusDaemon.start(Utils.merge(conf("b"), Map.of("nimbus.seeds", List.of("192.0.2.1")))))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("gale.network.trusted");
    }

    private static boolean isClosedByPeer(Socket socket) throws IOException {
        socket.setSoTimeout(60_000);
        try {
            return socket.getInputStream().read() < 0;
        } catch (SocketException reset) {
            return true;
        }
    }

    private Path jarOf(String nimbus) {
        return folder.resolve(nimbus)
                .resolve("gale/nimbus/files")
                .resolve(StoredFile.of(JAR).sha256());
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
                        "nimbus.thrift.port", Ports.free()));
    }

    private Control.Client client(NimbusDaemon nimbus) throws TException {
        return new Control.Client(
                parts.add(Endpoints.open(Map.of(), "localhost", nimbus.port())).protocol());
    }

    private static void submit(Control.Client nimbus, String name) throws TException {
        String token = nimbus.beginFileUpload();
        nimbus.uploadChunk(token, ByteBuffer.wrap(JAR));
        nimbus.finishFileUpload(token);
        nimbus.submitTopology(name, token, "{}", topology());
    }

    private static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x");
        return builder.createTopology();
    }
}
