package io.gale.examples.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.Folders;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import javax.net.ssl.SSLSocket;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A running cluster of real processes is given a key, and then another. */
class KeyIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    private static Path journal;

    @BeforeAll
    static void turnTheKeyOn() throws IOException {
        journal = cluster.dir().resolve("journal");
        cluster.submit(Probe.class, "numbers", journal, Long.MAX_VALUE);
        awaitMoreNumbers();
        List<ProcessHandle> keyless = cluster.workers();

        cluster.createKey();
        assertThat(cluster.storm("list").refusal()).contains("seems to have no key");
        cluster.crash("supervisor");
        cluster.crash("nimbus");
        cluster.start("supervisor");
        assertThat(cluster.workers()).doesNotContainAnyElementsOf(keyless);
        // New workers count from 1 again, and none starts before Nimbus does.
        for (Path lines : Folders.list(journal)) {
            Files.delete(lines);
        }
        cluster.start("nimbus");
        cluster.start("drpc");
        cluster.submit(Insider.class);
        awaitMoreNumbers();
    }

    @Test
    void aCallerCallsAndDoesNothingElse() throws Exception {
        Path credential = save(key().forCallers());

        assertThat(status(credential)).isEqualTo("ACTIVE");
        assertThat(cluster.storm("kill", "numbers", "-c", Keyring.FILE + "=" + credential)
                        .refusal())
                .contains("can only call functions");
    }

    @Test
    void nothingAnswersWithoutTheKey() throws Exception {
        Map<String, Object> keyless = cluster.conf();
        keyless.remove(Keyring.FILE);

        assertThatThrownBy(() -> NimbusClient.getConfiguredClient(keyless)).hasMessageContaining("needs a key");
        assertThatThrownBy(() -> status(keyless)).isInstanceOf(TException.class);
        assertThat(cluster.daemon("nimbus").err()).contains("Refused 127.0.0.1");
        try (CuratorFramework anonymous = zooKeeper().build()) {
            anonymous.start();
            assertThatThrownBy(() -> anonymous.getChildren().forPath("/storm/gale/topologies"))
                    .isInstanceOf(NoAuthException.class);
            assertThatThrownBy(() -> anonymous.create().forPath("/storm/gale/topologies/mine"))
                    .isInstanceOf(NoAuthException.class);
        }
    }

    @Test
    void aWorkersPortShakesHandsWithItsHostsKey() throws Exception {
        try (NimbusClient nimbus = cluster.nimbus()) {
            int port = nimbus.getClient()
                    .getTopologyInfoByName("numbers")
                    .get_executors()
                    .get(0)
                    .get_port();
            try (SSLSocket link =
                    Tls.connect(Keyring.at(cluster.keyFile()), new Socket(InetAddress.getLoopbackAddress(), port))) {
                assertThat(link.getSession().getPeerPrincipal().getName()).endsWith(key().inUse());
            }
        }
    }

    @Test
    void theKeyIsReplacedWithNoWorkerRestartedAndNoTupleLostOrRepeated() throws Exception {
        KeyFile old = key();
        Path oldCredential = save(old.forCallers());
        Path renewed = cluster.dir().resolve("renewed.key");
        assertThat(status(oldCredential)).isEqualTo("ACTIVE");
        List<ProcessHandle> workers = cluster.workers();

        replace(1);
        cluster.storm("key", "caller", renewed).succeeded();
        // It shows the old key and trusts the new, so only the server can refuse it.
        Path stuck = save(key());
        assertThat(status(renewed)).isEqualTo("ACTIVE");
        replace(2);
        assertThat(status(renewed)).isEqualTo("ACTIVE");
        assertThat(status(stuck)).isEqualTo("ACTIVE");
        replace(3);
        // The last step closes the spout's link, and a call that is on it just then fails.
        await().ignoreExceptions().until(() -> status(renewed).equals("ACTIVE"));

        assertThat(cluster.workers()).hasSize(3).hasSameElementsAs(workers);
        assertThat(Journal.read(journal, "seen")).doesNotHaveDuplicates();
        assertThatThrownBy(() -> NimbusClient.getConfiguredClient(with(stuck)))
                .hasMessageContaining("does not take the key");
        assertThatThrownBy(() -> status(stuck)).isInstanceOf(TException.class);
        assertThatThrownBy(() -> status(oldCredential)).isInstanceOf(TException.class);
        String login = "gale-" + old.inUse() + ":" + old.newest().member().zooKeeperSecret();
        try (CuratorFramework thief =
                zooKeeper().authorization("digest", login.getBytes(UTF_8)).build()) {
            thief.start();
            await().untilAsserted(
                            () -> assertThatThrownBy(() -> thief.getChildren().forPath("/storm/gale/topologies"))
                                    .isInstanceOf(NoAuthException.class));
        }
        assertThat(cluster.storm("list").succeeded().out()).contains("numbers", "insider");
    }

    /** Takes a step, and waits until both workers of the numbers have noticed it and gone on. */
    private static void replace(int step) throws IOException {
        assertThat(cluster.storm("key", "replace").succeeded().err()).contains("Step " + step + " of 3");
        await().until(() -> cluster.workerLogs("numbers").split("has changed", -1).length > 2 * step);
        awaitMoreNumbers();
    }

    /** Waits for more numbers than can have been pending to be acked, with none left out. */
    private static void awaitMoreNumbers() throws IOException {
        long goal = 250 + acked().max().orElse(0);
        await().until(() -> acked().filter(number -> number <= goal).distinct().count() == goal);
    }

    private static LongStream acked() throws IOException {
        return Journal.read(journal, "acked").stream().mapToLong(Long::parseLong);
    }

    private static String status(Path key) throws TException {
        return status(with(key));
    }

    private static String status(Map<String, Object> conf) throws TException {
        try (DRPCClient client = DRPCClient.getConfiguredClient(conf)) {
            return client.execute("status", "numbers");
        }
    }

    private static CuratorFrameworkFactory.Builder zooKeeper() {
        return CuratorFrameworkFactory.builder()
                .connectString("127.0.0.1:" + cluster.port("storm.zookeeper.port"))
                .ensembleTracker(false)
                .retryPolicy(new RetryOneTime(100));
    }

    private static Map<String, Object> with(Path key) {
        return Utils.merge(cluster.conf(), Map.of(Keyring.FILE, key.toString()));
    }

    private static KeyFile key() {
        return KeyFile.read(cluster.keyFile());
    }

    private static Path save(KeyFile content) throws IOException {
        return Files.writeString(Files.createTempFile(cluster.dir(), "", ".key"), content.toJson());
    }
}
