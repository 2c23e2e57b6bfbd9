package io.gale.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cli.base.Output;
import io.gale.cluster.Folders;
import io.gale.cluster.TestKeys;
import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.trident.progress.ProgressStore;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyCommandTest {
    @TempDir
    Path folder;

    private final Properties before = (Properties) System.getProperties().clone();
    private Path key;

    private record Run(int status, String out, String err) {}

    @BeforeEach
    void writeSettings() throws IOException {
        key = folder.resolve("the cluster's.key");
        System.setProperty("storm.conf.dir", folder.toString());
        Files.writeString(folder.resolve("storm.yaml"), """
                gale.key.file: "%s"
                nimbus.seeds: [Nimbus-1.example.com, under_score]
                drpc.servers: [192.0.2.7]
                ui.host: 0.0.0.0
                gale.ui.host.names: [ui.example.com]
                """.formatted(key));
    }

    @AfterEach
    void restoreProperties() {
        System.setProperties(before);
    }

    @Test
    void createMakesAPrivateFileForTheHostsOfTheSettingsAndNeverASecond() throws IOException {
        assertThat(storm("create", "--host", "extra.example.com").status()).isZero();
        KeyFile made = KeyFile.read(key);

        assertThat(mode(key)).isEqualTo("rw-------");
        assertThat(made.newest().hosts())
                .contains("localhost", "127.0.0.1", "::1", "nimbus-1.example.com", "192.0.2.7", "ui.example.com")
                .contains("extra.example.com")
                .doesNotContain("0.0.0.0", "under_score");
        assertThat(storm("create").err()).contains("exists", "storm key replace");
        assertThat(KeyFile.read(key)).isEqualTo(made);
        assertThat(Folders.list(folder)).hasSize(2);
    }

    @Test
    void replaceTakesThreeStepsAndKeepsTheLinkTheModeAndTheHosts() throws IOException {
        Path real = TestKeys.write(folder.resolve("real"), KeyFile.of(TestKeys.OLD));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(key, real);

        assertThat(storm("replace", "--host", "extra.example.com").err()).contains("Step 1 of 3", "storm key caller");
        assertThat(storm("replace", "--host", "late.example.com").err()).contains("first step only");
        assertThat(storm("replace").err()).contains("Step 2 of 3");
        assertThat(storm("replace").err()).contains("Step 3 of 3", "storm key caller", "storm key certificate");

        assertThat(key).isSymbolicLink();
        assertThat(mode(real)).isEqualTo("rw-r-----");
        assertThat(KeyFile.read(real).keys()).singleElement().satisfies(only -> {
            assertThat(only.id()).isNotEqualTo(TestKeys.OLD.id());
            assertThat(only.hosts()).containsAll(TestKeys.OLD.hosts()).contains("extra.example.com");
        });
    }

    @Test
    void duringAReplacementItHandsOutWhatOutlastsItAndShowsNoSecret() throws Exception {
        TestKeys.write(key, TestKeys.afterStep(1));
        Key.Member secrets = TestKeys.NEW.member();

        assertThat(storm("token", "viewer").out()).isEqualToIgnoringNewLines(secrets.viewerToken());
        assertThat(CertificateFactory.getInstance("X.509")
                        .generateCertificates(new ByteArrayInputStream(
                                storm("certificate").out().getBytes(UTF_8))))
                .hasSize(2);
        assertThat(storm("show").out() + storm("show", "--json").out())
                .contains("In use:   " + TestKeys.OLD.id(), TestKeys.NEW.id(), "step 1 of 3", "\"trusted\"")
                .doesNotContainPattern("[A-Za-z0-9+]{40}");
    }

    @Test
    void aCallersCredentialIsRenewedButOverwritesNothingElse() throws IOException {
        Path credential = folder.resolve("caller.key");
        for (int step : new int[] {0, 1}) {
            TestKeys.write(key, TestKeys.afterStep(step));
            assertThat(storm("caller", credential.toString()).status()).isZero();
            assertThat(KeyFile.read(credential))
                    .isEqualTo(TestKeys.afterStep(step).forCallers());
        }
        assertThat(mode(credential)).isEqualTo("rw-------");
        assertThat(storm("caller", key.toString()).err()).contains("left as it is");
        assertThat(KeyFile.read(key).isMember()).isTrue();
        assertThat(storm("token", "operator", "-c", "gale.key.file=" + credential)
                        .err())
                .contains("can only call functions");
    }

    @Test
    void aTopologysOwnZooKeeperIsShownTheClustersSecretOnlyIfItIsNamedAsTrusted() throws IOException {
        TestKeys.write(key, TestKeys.afterStep(0));
        try (EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0)) {
            String server = "127.0.0.1:" + zooKeeper.port();
            Map<String, Object> earlier = Map.of(
                    "gale.key.file",
                    key.toString(),
                    "gale.zookeeper.trusted.servers",
                    server,
                    "transactional.zookeeper.servers",
                    "127.0.0.1",
                    "transactional.zookeeper.port",
                    zooKeeper.port());
            try (ProgressStore store = ProgressStore.open(earlier)) {
                store.protect("words");
            }
            String unlock =
                    "unlock words -c transactional.zookeeper.servers=[\"127.0.0.1\"] -c transactional.zookeeper.port="
                            + zooKeeper.port();

            assertThat(storm(unlock.split(" ", -1)).err()).contains("is locked", "gale.zookeeper.trusted.servers");
            assertThat(storm((unlock + " -c gale.zookeeper.trusted.servers=[\"" + server + "\"]").split(" ", -1))
                            .out())
                    .contains("Unlocked 2 nodes");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            make                       | no action 'make'
            show                       | storm key create
            replace                    | storm key create
            create now                 | takes no argument
            create --host a_b          | cannot name the host 'a_b'
            create --host 0.0.0.0      | cannot name the host
            create -c gale.key.file=/no/such/k | /no/such is not a folder
            token                      | operator, viewer and caller
            token root                 | no role 'root'
            show --host a              | does not take --host
            unlock                     | or --all
            unlock --all words         | or --all
            """)
    void refusesInPlainWords(String typed, String expected) {
        Run run = storm(typed.split(" ", -1));

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains(expected).hasLineCount(1);
        assertThat(key).doesNotExist();
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    private Run storm(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        // With --config, a ~/.storm/storm.yaml has no say.
        String[] words = Stream.concat(Stream.of("key", "--config", folder + "/storm.yaml"), Stream.of(args))
                .toArray(String[]::new);
        int status = Main.run(new Output(new PrintWriter(out), new PrintWriter(err)), words);
        return new Run(status, out.toString(), err.toString());
    }
}
