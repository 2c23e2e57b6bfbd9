package io.gale.examples.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.numbers.NumbersTopology;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code bin/storm} starts a JVM, and what it gives it. */
class ScriptIT {
    private static final String ECHO = "io.gale.examples.probe.Echo";

    @RegisterExtension
    static final TestCluster machine = TestCluster.empty();

    @Test
    void mainGetsItsArgumentsAsTypedInTheProcessThatWasStarted() {
        Command echo = machine.launch(
                "jar",
                Jars.withTests(),
                ECHO,
                "two words",
                "",
                "--help",
                "-c",
                "5",
                "@storm.yaml",
                "*",
                "$HOME",
                "-c",
                "probe.setting=a,b é",
                "--",
                "--config",
                "mine.yaml",
                "--");

        assertThat(echo.result().succeeded().out().lines())
                .containsExactly(
                        "<two words>",
                        "<>",
                        "<--help>",
                        "<-c>",
                        "<5>",
                        "<@storm.yaml>",
                        "<*>",
                        "<$HOME>",
                        "<--config>",
                        "<mine.yaml>",
                        "<-->",
                        "setting a,b é",
                        "property null",
                        "server false",
                        "pid " + echo.process().pid());
        assertThat(echo.result().err()).isEmpty();
    }

    @Test
    void worksThroughALinkFromAPathWithSpacesInAnAsciiLocale() throws IOException {
        Path home = machine.dir().resolve("my gale");
        Path script = Files.createDirectories(home.resolve("bin")).resolve("storm");
        Files.copy(TestCluster.HOME.resolve("bin/storm"), script, StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(home.resolve("storm-daemons"), TestCluster.HOME.resolve("storm-daemons"));
        Files.writeString(
                Files.createDirectories(home.resolve("conf")).resolve("storm.yaml"), "\uFEFFprobe.setting: naïve\r\n");
        Path link = Files.createSymbolicLink(machine.dir().resolve("storm link"), Path.of("my gale/bin/storm"));
        ProcessBuilder builder = machine.builder(TestCluster.CLIENT, "jar", Jars.withTests(), ECHO, "été 風");
        builder.command().set(0, link.toString());
        builder.environment().remove("STORM_CONF_DIR");
        builder.environment().put("LC_ALL", "C");

        assertThat(machine.launch(builder).result().succeeded().out()).startsWith("<été 風>\nsetting naïve\n");
    }

    @Test
    void takesFlagsFromTheEnvironmentAndItsFile() throws IOException {
        ProcessBuilder builder = machine.builder("sourcing", "jar", Jars.withTests(), ECHO, "--storm-server-classpath");
        Files.writeString(
                machine.dir("sourcing").resolve("storm_env.ini"),
                "[environment]\r\nSTORM_JAR_JVM_OPTS: -XX:+UseG1GC -Dprobe.flag=on\r\n");

        assertThat(machine.launch(builder).result().succeeded().out()).contains("property on\nserver true\n");
    }

    @Test
    void sourcesAnEnvironmentScriptThatWasSavedOnWindows() throws IOException {
        ProcessBuilder builder = machine.builder("windows", "jar", Jars.withTests(), ECHO);
        Files.writeString(
                machine.dir("windows").resolve("storm-env.sh"),
                "\uFEFFexport STORM_JAR_JVM_OPTS=-Dprobe.flag=on\r\n\r\n");

        assertThat(machine.launch(builder).result().succeeded().out()).contains("property on\n");
    }

    @Test
    void aDaemonTakesItsChildOptsAndIsTheProcessThatWasStarted() {
        machine.set("drpc", "drpc.childopts", "-Xmx99m  -XX:+UseParallelGC").start("drpc");

        assertThat(machine.daemon("drpc").process().info().arguments().orElseThrow())
                .containsSubsequence("-Xmx768m", "-Xmx99m", "-XX:+UseParallelGC");
        assertThat(machine.dir("drpc").resolve("logs/drpc.log")).exists();
        machine.crash("drpc");
    }

    @Test
    void childOptsAreFoundInAFileOfTheConfFolderThatIsInUtf16() throws IOException {
        ProcessBuilder builder = machine.builder("wide", "--config=other.yaml", "logviewer");
        builder.directory(machine.dir().toFile());
        Files.writeString(machine.dir("wide").resolve("other.yaml"), "logviewer.childopts: -version\r\n", UTF_16);

        assertThat(machine.launch(builder).result().succeeded().err()).contains("Runtime Environment");
    }

    @ParameterizedTest
    @CsvSource({"release, JAVA_VERSION=\"11.0.22\", Java 11", "version, openjdk version \"1.8.0_402\", Java 8"})
    void anOldJavaIsRefusedByName(String file, String text, String expected) throws IOException {
        Path jdk = machine.dir().resolve(expected);
        Path java = Files.createDirectories(jdk.resolve("bin")).resolve("java");
        Files.writeString(jdk.resolve(file), text);
        Files.writeString(java, "#!/bin/sh\ncat \"$JAVA_HOME/version\" >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        ProcessBuilder builder = machine.builder(TestCluster.CLIENT, "list");
        builder.environment().put("JAVA_HOME", jdk.toString());

        assertThat(machine.launch(builder).result().refusal()).contains("is " + expected + ",", "17", "JAVA_HOME");
    }

    @Test
    void clientsPreferTheUsersOwnSettingsAndDaemonsDoNot() throws IOException {
        Path own = Files.createDirectories(machine.dir("user").resolve(".storm"));
        Files.writeString(own.resolve("storm.yaml"), "nimbus.seeds: [one, two]");

        assertThat(run("user", "localconfvalue", "nimbus.seeds").out()).isEqualTo("nimbus.seeds: one two\n");
        assertThat(run("user", "remoteconfvalue", "nimbus.seeds", "--json").out())
                .isEqualTo("{\"nimbus.seeds\":[\"127.0.0.1\"]}\n");
    }

    @Test
    void theFirstTopologyRunsInALocalCluster() throws IOException {
        Path file = machine.dir().resolve("numbers.txt");

        machine.storm("jar", Jars.EXAMPLES, NumbersTopology.class.getName(), file)
                .succeeded();

        assertThat(Files.readAllLines(file)).isNotEmpty().allMatch(line -> line.matches("\\d\\d?"));
    }

    @Test
    void localRunsWhatMainSubmitsWithoutAnyDaemon() throws IOException {
        Path journal = machine.dir().resolve("local");
        Command local = machine.launch(
                "local", Jars.withTests(), Probe.class.getName(), "local", journal, 20, "--local-ttl", 3_600);

        await().ignoreExceptions().until(() -> Journal.read(journal, "acked").size() == 20);

        assertThat(Journal.read(journal, "sink"))
                .containsOnly(Long.toString(local.process().pid()));
        local.process().destroy();
    }

    @Test
    void localEndsAfterItsTimeToLive() {
        assertThat(machine.storm("local", "--local-ttl=0", Jars.withTests(), ECHO, "word")
                        .succeeded()
                        .out())
                .startsWith("<word>");
    }

    private static Result run(String node, Object... args) {
        return machine.launch(machine.builder(node, args)).result().succeeded();
    }
}
