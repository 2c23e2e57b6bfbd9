package io.gale.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.Folders;
import io.gale.examples.harness.Command;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets one or two plain lines that name the cause, and a non-zero exit. No daemon runs here. */
class BadInputIT {
    @RegisterExtension
    static final TestCluster machine = TestCluster.empty();

    @Test
    void aJarThatIsMissingOrDamaged() throws IOException {
        Path damaged = Files.writeString(machine.dir().resolve("damaged.jar"), "<html>404</html>");

        assertThat(machine.storm("jar", "absent.jar", "Main").refusal()).contains("no jar absent.jar");
        assertThat(machine.storm("jar", damaged, "Main").refusal()).contains("cannot be read as a jar");
    }

    @Test
    void aJarThatHasKeptTheSignatureOfALibrary() throws IOException {
        Path signed = Folders.list(TestCluster.HOME.resolve("storm-ui/target/lib")).stream()
                .filter(jar -> jar.getFileName().toString().startsWith("org.eclipse.elk.graph"))
                .findFirst()
                .orElseThrow();
        Path merged = Files.copy(signed, machine.dir().resolve("merged.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(merged)) {
            Files.writeString(jar.getPath(JarFile.MANIFEST_NAME), "Manifest-Version: 1.0\n");
        }

        assertThat(machine.storm("check", merged).refusal()).contains("signature", "META-INF/*.SF");
    }

    @Test
    void aClassThatIsMissingOrHasNoMain() {
        assertThat(machine.storm("jar", Jars.withTests(), "Probe").refusal())
                .contains("Did you mean " + Probe.class.getName());
        assertThat(machine.storm("jar", Jars.withTests(), Journal.class.getName())
                        .refusal())
                .contains("public static void main");
    }

    @Test
    void aBrokenStormYaml() throws IOException {
        Path file = Files.writeString(machine.dir().resolve("broken.yaml"), "ui.port: 1\nnimbus.seeds: a: b\n");

        assertThat(machine.storm("nimbus", "--config", file).refusal()).contains(file.toString(), "line 2");
    }

    @Test
    void aSettingOfTheWrongType() {
        assertThat(machine.storm("-c", "nimbus.thrift.port=high", "list").refusal())
                .contains("nimbus.thrift.port", "high");
    }

    @ParameterizedTest
    @CsvSource({"dev-zookeeper, storm.zookeeper.port", "dev, nimbus.thrift.port", "drpc, drpc.port"})
    void aPortInUse(String command, String key) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(machine.storm(command, "-c", key + "=" + taken.getLocalPort())
                            .refusal())
                    .contains(String.valueOf(taken.getLocalPort()), key);
        }
    }

    @Test
    void anUnreachableNimbusOrZooKeeperOrDrpcServer() {
        Command submit = machine.launch("jar", Jars.withTests(), Probe.class.getName(), "name", machine.dir(), 1);
        Command nimbus = machine.launch("nimbus");
        Command call = machine.launch("drpc-client", "function", "argument");

        assertThat(submit.result().refusal()).contains("Nimbus", ":" + machine.port("nimbus.thrift.port"));
        assertThat(nimbus.result().refusal()).contains("ZooKeeper", ":" + machine.port("storm.zookeeper.port"));
        assertThat(call.result().refusal()).contains("DRPC", ":" + machine.port("drpc.port"));
    }

    @Test
    void aFileThatTheDemoCannotFind() {
        assertThat(machine.storm("demo", "absent.txt").refusal()).contains("no file absent.txt");
    }

    @Test
    void anExceptionOfTheUsersOwnKeepsItsTrace() {
        Result result = machine.storm("jar", Jars.withTests(), "io.gale.examples.probe.Echo", "throw");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .startsWith("java.nio.file.NoSuchFileException: the program's own fault")
                .contains("at io.gale.examples.probe.Echo.main");
    }
}
