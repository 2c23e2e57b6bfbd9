package io.gale.nimbus;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.client.Endpoints;
import io.gale.client.Endpoints.Connection;
import io.gale.client.KeyMismatchException;
import io.gale.client.Leader;
import io.gale.cluster.Parts;
import io.gale.cluster.Ports;
import io.gale.cluster.StoredFile;
import io.gale.cluster.TestKeys;
import io.gale.cluster.Threads;
import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.generated.Control;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.NimbusLeaderNotFoundException;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets through Nimbus's port, and what the others are told. */
class NimbusKeyTest {
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();
    private static final KeyFile OWN = KeyFile.of(TestKeys.OLD);

    @TempDir
    Path folder;

    private final Parts parts = new Parts();
    private EmbeddedZooKeeper zooKeeper;

    // Of the Nimbus that started last.
    private int port;
    private Path home;

    @BeforeEach
    void startZooKeeper() throws IOException {
        zooKeeper = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
    }

    @AfterEach
    void stop() {
        parts.close();
    }

    @Test
    void aStandbyCopiesFilesOverTlsAndNoTopologyLearnsWhereAKeyIs() throws Exception {
        start(with(OWN));
        Control.Client leader = client(with(OWN));
        leader.getTopologySummaries();
        start(with(TestKeys.afterStep(1)));
        await().until(() -> leader.getClusterInfo().get_nimbuses_size() == 2);

        String upload = leader.beginFileUpload();
        leader.uploadChunk(upload, ByteBuffer.allocate(1 << 20));
        leader.finishFileUpload(upload);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x");
        leader.submitTopology("t", upload, "{\"gale.key.file\": \"/elsewhere\"}", builder.createTopology());

        assertThat(home.resolve("gale/nimbus/files")
                        .resolve(StoredFile.of(new byte[1 << 20]).sha256()))
                .exists();
        assertThat(leader.getTopologyConf(leader.getTopologySummaryByName("t").get_id()))
                .doesNotContain(Keyring.FILE);
    }

    @Test
    void aClientWithoutTheKeyIsToldWhatItLacks() throws Exception {
        start(with(OWN));

        assertRefused(Map.of(), "needs a key, and this process has none", "cluster.key");
        assertRefused(with(KeyFile.of(TestKeys.NEW)), "has another key", "storm key show");
        assertRefused(with(TestKeys.afterStep(2)), "does not take the key", "storm key show");
        assertThat(client(with(OWN)).getTopologySummaries()).isEmpty();
    }

    @Test
    void aClientWithAKeyDoesNotFallBackOnAPlainLink() throws Exception {
        start(Map.of());

        assertRefused(with(OWN), "seems to have no key");
    }

    @Test
    void aCallersCredentialIsRefusedAtBothEnds() throws Exception {
        start(with(OWN));
        Map<String, Object> caller = with(OWN.forCallers());

        assertThatThrownBy(() -> Leader.connect(toNimbus(caller)))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("can only call functions");
        assertThatThrownBy(() -> client(caller).beginFileUpload()).isInstanceOf(KeyMismatchException.class);
        assertThatThrownBy(() -> start(caller)).hasMessageContaining("can only call functions");
    }

    @Test
    void silentStrangersMakeWayForAMember() throws Exception {
        start(with(OWN));
        Control.Client earlier = client(with(OWN));
        earlier.getTopologySummaries();
        for (int i = 0; i < ThriftServer.MAX_HANDSHAKES + 10; i++) {
            parts.add(new Socket(HERE, port));
        }

        assertThat(client(with(OWN)).getTopologySummaries()).isEmpty();
        assertThat(earlier.getTopologySummaries()).isEmpty();
    }

    @Test
    void aFullLobbyPutsOutTheOldestOfTheBusiestAddress() throws IOException {
        Socket member = from("127.0.0.2");
        List<Socket> strangers = List.of(from("127.0.0.3"), from("127.0.0.3"), from("127.0.0.3"), from("127.0.0.3"));
        Lobby lobby = new Lobby(3);
        lobby.enter(member);
        for (Socket stranger : strangers) {
            lobby.enter(stranger);
        }

        assertThat(member.isClosed()).isFalse();
        assertThat(strangers).extracting(Socket::isClosed).containsExactly(true, true, false, false);
    }

    @Test
    void oneThreadWritesWhileAnotherReadsAndAThirdMayClose() throws Exception {
        start(with(OWN));
        Connection connection = parts.add(Endpoints.open(with(OWN), "localhost", port));
        Control.Client reader = new Control.Client(connection.protocol(), connection.secondProtocol());
        FutureTask<String> reply = new FutureTask<>(() -> connection.protocol().readMessageBegin().name);
        Threads.start("reader", reply);

        reader.send_getNimbusConf();
        assertThat(reply.get(60, TimeUnit.SECONDS)).isEqualTo("getNimbusConf");

        Connection idle = Endpoints.open(with(OWN), "localhost", port);
        FutureTask<String> never = new FutureTask<>(() -> idle.protocol().readMessageBegin().name);
        Threads.start("reader", never);
        idle.close();
        assertThatThrownBy(() -> never.get(60, TimeUnit.SECONDS)).hasCauseInstanceOf(TTransportException.class);
    }

    /** With an hour's patience, so that only giving up at once passes. */
    private void assertRefused(Map<String, Object> conf, String... words) {
        assertThatThrownBy(() -> Leader.connect(toNimbus(conf), Duration.ofHours(1)))
                .isInstanceOf(NimbusLeaderNotFoundException.class)
                .hasCauseInstanceOf(KeyMismatchException.class)
                .hasMessageStartingWith("Nimbus at localhost:" + port)
                .hasMessageContainingAll(words);
    }

    private static Socket from(String address) throws IOException {
        InetAddress peer = InetAddress.getByName(address);
        return new Socket() {
            @Override
            public InetAddress getInetAddress() {
                return peer;
            }
        };
    }

    private Map<String, Object> with(KeyFile key) throws IOException {
        return Map.of(
                Keyring.FILE,
                TestKeys.write(folder.resolve(UUID.randomUUID() + ".key"), key).toString());
    }

    private Map<String, Object> toNimbus(Map<String, Object> conf) {
        return Utils.merge(conf, Map.of("nimbus.thrift.port", port));
    }

    private void start(Map<String, Object> key) throws IOException {
        Map<String, Object> conf = Utils.merge(ConfigFiles.defaults(), key);
        conf.put("nimbus.thrift.port", Ports.free());
        conf.put("storm.zookeeper.servers", List.of("127.0.0.1"));
        conf.put("storm.zookeeper.port", zooKeeper.port());
        home = folder.resolve(UUID.randomUUID().toString());
        conf.put("storm.local.dir", home.toString());
        port = parts.add(NimbusDaemon.start(conf)).port();
    }

    private Control.Client client(Map<String, Object> conf) throws TException {
        return new Control.Client(
                parts.add(Endpoints.open(conf, "localhost", port)).protocol());
    }
}
