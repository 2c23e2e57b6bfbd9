package io.gale.zookeeper;

import static io.gale.cluster.TestKeys.NEW;
import static io.gale.cluster.TestKeys.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.Parts;
import io.gale.cluster.TestKeys;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.auth.ProviderRegistry;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real ZooKeeper that speaks only TLS. Its certificates are borrowed from two keys: one its own, one its clients'. */
class ZooKeeperTlsTest {
    private static final String SSL = "storm.zookeeper.ssl.";
    private static final Parts PARTS = new Parts();

    @TempDir
    static Path folder;

    private static int port;

    @BeforeAll
    static void start() throws Exception {
        Map.of(
                        "zookeeper.serverCnxnFactory", NettyServerCnxnFactory.class.getName(),
                        "zookeeper.authProvider.x509", X509AuthenticationProvider.class.getName(),
                        "zookeeper.ssl.keyStore.location", identity(OLD),
                        "zookeeper.ssl.trustStore.location", authority(NEW))
                .forEach((name, value) -> {
                    System.setProperty(name, value);
                    PARTS.add(() -> System.clearProperty(name));
                });
        ProviderRegistry.addOrUpdateProvider("zookeeper.authProvider.x509");
        File data = Files.createDirectory(folder.resolve("data")).toFile();
        ZooKeeperServer server = new ZooKeeperServer(data, data, 3_000);
        PARTS.add(() -> server.getTxnLogFactory().close());
        ServerCnxnFactory connections = ServerCnxnFactory.createFactory();
        connections.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, -1, true);
        connections.startup(server);
        PARTS.add(connections::shutdown);
        port = connections.getLocalPort();
    }

    @AfterAll
    static void stop() {
        PARTS.close();
    }

    @Test
    void theKeyLocksNodesOverTls() throws Exception {
        Path key = TestKeys.write(folder.resolve("cluster.key"), KeyFile.of(OLD));
        try (Session member = connect(Keyring.FILE, key.toString());
                Session other = connect(SSL + "hostnameVerification", false)) {
            new Locks(member).lockCluster("/storm/gale");

            assertThat(member.client().getChildren().forPath("/storm/gale")).isEmpty();
            assertThatThrownBy(() ->
                            other.attempt(() -> other.client().getChildren().forPath("/storm/gale")))
                    .hasMessageContaining("is locked");
        }
    }

    @Test
    void aServerThatTheTruststoreDoesNotVouchForIsNotUsed() {
        assertThatThrownBy(() ->
                        connect(SSL + "truststore.path", authority(NEW), "storm.zookeeper.connection.timeout", 1_000))
                .hasMessageContainingAll("Cannot reach ZooKeeper", "certificate");
    }

    @Test
    void aStoreThatCannotBeOpenedIsNamedAtOnce() {
        assertThatThrownBy(() -> connect(SSL + "keystore.path", "/no/such.jks"))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(SSL + "keystore.path", "/no/such.jks");
    }

    private static Session connect(Object... keysAndValues) throws IOException {
        Map<String, Object> conf = new HashMap<>();
        conf.put("storm.zookeeper.connection.timeout", 60_000);
        conf.put(SSL + "enable", true);
        conf.put(SSL + "keystore.path", identity(NEW));
        conf.put(SSL + "truststore.path", authority(OLD));
        for (int i = 0; i < keysAndValues.length; i += 2) {
            conf.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return new Session("127.0.0.1:" + port, new Settings(conf)).connected();
    }

    private static String identity(Key key) throws IOException {
        return save(
                pem("PRIVATE KEY", key.member().identity().privateKey()),
                pem("CERTIFICATE", key.member().identity().certificate()));
    }

    private static String authority(Key key) throws IOException {
        return save(pem("CERTIFICATE", key.authority()));
    }

    private static String pem(String kind, String base64) {
        return "-----BEGIN " + kind + "-----\n" + base64 + "\n-----END " + kind + "-----";
    }

    private static String save(String... blocks) throws IOException {
        return Files.write(Files.createTempFile(folder, "", ".pem"), List.of(blocks))
                .toString();
    }
}
