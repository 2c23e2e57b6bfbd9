package io.gale.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.numbers.NumbersTopology;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Jars on a cluster of real processes. */
class TopologyJarIT {
    private static final int COUNT = 500;

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    private static Path journal;
    private static Path stockJar;
    private static Path libraryJar;

    /** Runs a jar that was compiled against Apache Storm, and that bundles what could upset an engine. */
    @BeforeAll
    static void runAJarBuiltForStorm() throws IOException {
        journal = cluster.dir().resolve("stock");
        stockJar = compileAgainstStorm();
        Path resources = Files.createDirectories(cluster.dir().resolve("resources"));
        Files.createFile(resources.resolve("probe.txt"));
        Path library = cluster.dir().resolve("library");
        write(library.resolve("extra/Library.class"), "");
        libraryJar = Jars.pack(cluster.dir().resolve("library.jar"), library);

        cluster.storm(
                        "jar",
                        stockJar,
                        Probe.class.getName(),
                        "stock",
                        journal,
                        COUNT,
                        "--jars",
                        libraryJar,
                        "-c",
                        "topology.debug=true",
                        "-c",
                        "topology.worker.childopts=-Dprobe.flag=port-%WORKER-PORT%",
                        "-c",
                        "topology.environment={\"PROBE_VARIABLE\": \"crème, brûlée\"}",
                        "-c",
                        "topology.classpath=" + Json.write(List.of(resources.toString())))
                .succeeded();
        await().until(() -> Journal.read(journal, "acked").size() >= COUNT);
    }

    @Test
    void everyTupleArrivesOnceAcrossTwoWorkers() throws IOException {
        assertThat(Journal.read(journal, "seen")).containsExactlyInAnyOrderElementsOf(numbers(COUNT));
        assertThat(Journal.read(journal, "acked")).containsExactlyInAnyOrderElementsOf(numbers(COUNT));
        assertThat(Set.copyOf(Journal.read(journal, "sink"))).hasSize(2);
    }

    @Test
    void workersGetTheTopologysFlagsEnvironmentAndClassPath() throws IOException {
        assertThat(Journal.read(journal, "property")).hasSize(4).allMatch(flag -> flag.matches("port-\\d+"));
        assertThat(Journal.read(journal, "variable")).containsOnly("crème, brûlée");
        assertThat(Journal.read(journal, "resource")).containsOnly("true");
    }

    @Test
    void tasksSeeTheApiAndTheirOwnLibrariesButNoneOfTheEngines() throws IOException {
        assertThat(Journal.read(journal, "visible"))
                .containsOnly(
                        "com.esotericsoftware.kryo.Kryo",
                        "com.codahale.metrics.Counter",
                        "io.netty.buffer.ByteBuf",
                        "extra.Library");
    }

    @Test
    void everyWayOfLoggingReachesTheWorkersLog() {
        assertThat(cluster.workerLogs("stock"))
                .contains(
                        "[INFO] through SLF4J: é",
                        "[INFO] through java.util.logging",
                        "[INFO] through Log4j 1",
                        "[INFO] through Log4j 2",
                        "[INFO] through System.out")
                .doesNotContain("a quiet word");
    }

    @Test
    void topologyDebugLogsTuples() {
        assertThat(cluster.workerLogs("stock")).containsPattern("source.*\\[" + COUNT + "]");
    }

    /** The properties are those that Storm's script sets for {@code storm jar --jars}. */
    @Test
    void stormsOwnClientSubmitsWithMoreJars() throws IOException {
        Path folder = cluster.dir().resolve("theirs");
        List<String> classPath = apacheStorm();
        classPath.addAll(List.of(cluster.dir(TestCluster.CLIENT).toString(), stockJar.toString()));
        ProcessBuilder client = cluster.builder(TestCluster.CLIENT)
                .command(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dstorm.jar=" + stockJar,
                        "-Dstorm.dependency.jars=" + libraryJar,
                        "-Dstorm.dependency.artifacts={}",
                        "-cp",
                        String.join(":", classPath),
                        Probe.class.getName(),
                        "theirs",
                        folder.toString(),
                        "1");
        cluster.launch(client).result().succeeded();

        await().until(() -> !Journal.read(folder, "acked").isEmpty());
        assertThat(Journal.read(folder, "visible")).contains("extra.Library");
        assertThat(cluster.dir("nimbus").resolve("local/gale/nimbus/inbox")).isEmptyDirectory();
        cluster.kill("theirs");
    }

    @Test
    void aNameInUseIsRefused() {
        Result again = cluster.storm("jar", stockJar, Probe.class.getName(), "stock", journal, COUNT);

        assertThat(again.refusal()).contains("stock already exists");
    }

    @Test
    void anInvalidNameIsRefused() {
        Result invalid = cluster.storm("jar", stockJar, Probe.class.getName(), "a/b", journal, COUNT);

        assertThat(invalid.refusal()).contains("a/b");
    }

    @Test
    void aKilledWorkerIsLaunchedAgainAndNoTupleIsLost() throws IOException {
        Path folder = cluster.dir().resolve("crash");
        cluster.submit(Probe.class, "crash", folder, Long.MAX_VALUE);
        await().until(() -> Journal.read(folder, "sink").size() == 4
                && !Journal.read(folder, "acked").isEmpty());
        List<String> bystanders = new ArrayList<>(Journal.read(folder, "sink"));
        bystanders.removeAll(Journal.read(folder, "source"));

        ProcessHandle.of(Long.parseLong(bystanders.get(0))).orElseThrow().destroyForcibly();

        await().until(() -> Set.copyOf(Journal.read(folder, "sink")).size() == 3);
        List<String> beyondTheCrash = numbers(Journal.read(folder, "acked").size() + COUNT);
        await().until(() -> Set.copyOf(Journal.read(folder, "acked")).containsAll(beyondTheCrash));
        assertThat(Set.copyOf(Journal.read(folder, "seen"))).containsAll(beyondTheCrash);
        assertThat(Journal.read(folder, "source")).hasSize(1);
        cluster.kill("crash");
    }

    @Test
    void theFirstTopologyRunsWithTheSlotsThatThereAreAndSaysSo() {
        Path file = cluster.dir().resolve("numbers.txt");

        Result submit = cluster.storm(
                "jar", Jars.EXAMPLES, NumbersTopology.class.getName(), file, "numbers", "-c", "topology.workers=9");

        assertThat(submit.succeeded().err()).contains("slots");
        await().until(() -> Files.exists(file) && Files.size(file) > 0);
        assertThat(cluster.storm("list").err()).containsPattern("Note on numbers: .*slots");
        cluster.kill("numbers");
    }

    private static Path compileAgainstStorm() throws IOException {
        Path examples = TestCluster.HOME.resolve("examples");
        Path classes = cluster.dir().resolve("classes");
        List<String> javac = new ArrayList<>(List.of("--release", "17", "-proc:none", "-encoding", "UTF-8"));
        javac.addAll(List.of("-cp", String.join(":", apacheStorm()), "-d", classes.toString()));
        javac.addAll(files(examples.resolve("src/test/java/io/gale/examples/probe")));
        Jars.run("javac", javac);

        write(classes.resolve("io/netty/buffer/ByteBuf.class"), "An engine that loads this class fails.");
        write(classes.resolve("logback.xml"), "<configuration><root level='OFF'/></configuration>");
        write(
                classes.resolve("META-INF/services/org.slf4j.spi.SLF4JServiceProvider"),
                "org.slf4j.helpers.NOP_FallbackServiceProvider");
        return Jars.pack(cluster.dir().resolve("built for storm.jar"), classes);
    }

    /** Storm's client, and the libraries that its API names. */
    private static List<String> apacheStorm() throws IOException {
        List<String> classPath = new ArrayList<>(files(TestCluster.HOME.resolve("examples/target/apache-storm")));
        files(TestCluster.HOME.resolve("storm-daemons/target/lib/api")).stream()
                .filter(jar -> jar.matches(".*/(slf4j-api|kryo|metrics-core)[^/]*"))
                .forEach(classPath::add);
        return classPath;
    }

    private static List<String> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(Path::toString).toList();
        }
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static List<String> numbers(long last) {
        return LongStream.rangeClosed(1, last).mapToObj(Long::toString).toList();
    }
}
