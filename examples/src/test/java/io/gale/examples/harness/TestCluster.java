package io.gale.examples.harness;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.awaitility.Awaitility.await;

import io.gale.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/**
 * A cluster of real processes on free loopback ports, shared by the tests of a class:
 *
 * <pre>{@code
 * @RegisterExtension
 * static final TestCluster cluster = TestCluster.standard().with("drpc");
 * }</pre>
 *
 * <p>A node is named for its command, with a number if there are several: {@code nimbus}, {@code supervisor-2}. Each
 * has its own storm.yaml, local folder and logs, as if on a host of its own; commands run as the node {@code client}.
 * Every process ends with the class, or with this JVM. The files of a class that failed stay in {@code target/it}.
 */
public final class TestCluster implements BeforeAllCallback, AfterAllCallback, TestWatcher {
    /** The folder that holds {@code bin}. */
    public static final Path HOME = Path.of("").toAbsolutePath().getParent();

    /** How long to wait for anything, on a machine that may be overloaded. Also Awaitility's default. */
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    public static final String CLIENT = "client";

    private static final String LOOPBACK = "127.0.0.1";
    private static final int SLOTS = 4;

    static {
        Awaitility.setDefaultTimeout(PATIENCE);
    }

    private final List<String> nodes = new ArrayList<>();
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> ownSettings = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Command> daemons = new HashMap<>();
    private final List<Command> started = new CopyOnWriteArrayList<>();
    private final AtomicInteger commandCount = new AtomicInteger();
    private boolean keyed;
    private Path dir;
    private boolean failed;

    private TestCluster() {
        settings.put("storm.zookeeper.servers", List.of(LOOPBACK));
        settings.put("nimbus.seeds", List.of(LOOPBACK));
        settings.put("drpc.servers", List.of(LOOPBACK));
        settings.put("storm.local.hostname", LOOPBACK);
        Stream.of("storm.zookeeper.port", "nimbus.thrift.port", "drpc.port", "drpc.invocations.port", "drpc.http.port")
                .forEach(key -> settings.put(key, Ports.free()));
        settings.put("ui.port", Ports.free());
        // Tests are short, and share the machine. TarballIT runs with the flags that users get.
        settings.put("worker.childopts", "-Xmx%HEAP-MEM%m -XX:TieredStopAtLevel=1");
        environment.put("STORM_JAR_JVM_OPTS", "-XX:TieredStopAtLevel=1");
    }

    /** ZooKeeper, Nimbus and one supervisor with four slots. */
    public static TestCluster standard() {
        return new TestCluster().with("dev-zookeeper", "nimbus", "supervisor");
    }

    /** Settings and folders, but no daemon until one is started. */
    public static TestCluster empty() {
        return new TestCluster();
    }

    /** Adds nodes that start with the cluster. */
    public TestCluster with(String... more) {
        nodes.addAll(List.of(more));
        return this;
    }

    /** Has the cluster {@link #createKey} before it starts. */
    public TestCluster withKey() {
        keyed = true;
        return this;
    }

    /** Makes a key, which {@link #conf} and every node that starts from now on name in {@code gale.key.file}. */
    public void createKey() {
        set("gale.key.file", keyFile().toString());
        storm("key", "create").succeeded();
    }

    /** Returns the file of {@link #createKey}. */
    public Path keyFile() {
        return dir.resolve("cluster.key");
    }

    /** Puts a setting in the storm.yaml of every node that starts from now on. */
    public TestCluster set(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    /** Puts a setting in one node's storm.yaml. */
    public TestCluster set(String node, String key, Object value) {
        ownSettings(node).put(key, value);
        return this;
    }

    /** Sets a variable for every process that starts from now on. */
    public TestCluster env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        Path parent = Files.createDirectories(HOME.resolve("examples/target/it"));
        dir = Files.createTempDirectory(parent, context.getRequiredTestClass().getSimpleName() + " ");
        Runtime.getRuntime().addShutdownHook(new Thread(this::killEverything));
        if (keyed) {
            createKey();
        }
        nodes.stream().filter(node -> node.equals("dev-zookeeper")).forEach(this::start);
        List<String> others =
                nodes.stream().filter(node -> !node.equals("dev-zookeeper")).toList();
        others.forEach(this::launchDaemon);
        others.forEach(this::awaitReady);
    }

    @Override
    public void testFailed(ExtensionContext context, Throwable cause) {
        failed = true;
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        killEverything();
        if (failed || context.getExecutionException().isPresent()) {
            return;
        }
        try (Stream<Path> files = Files.walk(dir)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Returns a scratch folder. Its path has a space. */
    public Path dir() {
        return dir;
    }

    /** Returns a node's folder, which holds its storm.yaml, {@code local} and {@code logs}. */
    public Path dir(String node) {
        return dir.resolve(node);
    }

    /** Returns the settings that a client of this cluster would read. */
    public Map<String, Object> conf() {
        Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
        conf.putAll(settings);
        return conf;
    }

    /** Returns the port that a setting such as {@code drpc.port} names. */
    public int port(String key) {
        return (Integer) settings.get(key);
    }

    /** Connects to Nimbus. The caller closes the client. */
    public NimbusClient nimbus() {
        return NimbusClient.getConfiguredClient(conf());
    }

    /** Runs {@code bin/storm} to its end. */
    public Result storm(Object... args) {
        return launch(args).result();
    }

    /** Starts {@code bin/storm} and lets it run. */
    public Command launch(Object... args) {
        return launch(builder(CLIENT, args));
    }

    /** Runs the main of an example or a test class with {@code storm jar}, and asserts that it succeeds. */
    public Result submit(Class<?> main, Object... args) {
        return storm(Stream.concat(Stream.of("jar", Jars.withTests(), main.getName()), Arrays.stream(args))
                        .toArray())
                .succeeded();
    }

    /** Kills a topology at once, and waits until its name is free. */
    public void kill(String topology) {
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        try (NimbusClient client = nimbus()) {
            client.getClient().killTopologyWithOpts(topology, atOnce);
            await().until(() -> client.getClient().isTopologyNameAllowed(topology));
        } catch (TException e) {
            throw new AssertionError("Could not kill " + topology, e);
        }
    }

    /** Starts a node, for the first time or again, and waits until it serves. */
    public void start(String node) {
        launchDaemon(node);
        awaitReady(node);
    }

    /** Starts a node from a {@link #builder} that the test has changed, and waits until it serves. */
    public void start(String node, ProcessBuilder builder) {
        daemons.put(node, launch(builder));
        awaitReady(node);
    }

    /** Returns the process that last started as a node. */
    public Command daemon(String node) {
        return daemons.get(node);
    }

    /** Sends SIGKILL to a node's daemon alone. */
    public void crash(String node) {
        daemon(node).process().destroyForcibly();
        daemon(node).result();
    }

    /** Returns the living workers of this cluster, whether or not their supervisor lives. */
    public List<ProcessHandle> workers() {
        List<ProcessHandle> commands = started.stream().map(Command::process).toList();
        return processes().stream()
                .filter(process -> !commands.contains(process))
                .toList();
    }

    /** Returns what the workers of a topology have logged, on all nodes. */
    public String workerLogs(String topology) {
        List<String> logs = new ArrayList<>();
        for (String node : daemons.keySet()) {
            for (Path ofTopology : list(dir(node).resolve("logs/workers-artifacts"))) {
                if (ofTopology.getFileName().toString().startsWith(topology + "-")) {
                    list(ofTopology).stream()
                            .map(ofPort -> ofPort.resolve("worker.log"))
                            .filter(Files::exists)
                            .forEach(log -> logs.add(Command.read(log)));
                }
            }
        }
        return String.join("", logs);
    }

    /** Prepares {@code bin/storm} as a node, for a test that changes its environment or folder before launching it. */
    public ProcessBuilder builder(String node, Object... args) {
        writeSettings(node);
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(HOME.resolve("bin/storm")), Arrays.stream(args))
                        .map(String::valueOf)
                        .collect(Collectors.toCollection(ArrayList::new)));
        builder.directory(dir(node).toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("STORM_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Or a ~/.storm/storm.yaml would send the tests to its owner's real cluster.
        builder.environment().put("HOME", dir(node).toString());
        builder.environment().put("STORM_CONF_DIR", dir(node).toString());
        builder.environment().put("STORM_LOG_DIR", dir(node).resolve("logs").toString());
        builder.environment().putAll(environment);
        return builder;
    }

    /** Starts a process that ends with the cluster at the latest. */
    public Command launch(ProcessBuilder builder) {
        Command command = new Command(builder, dir.resolve("command-" + commandCount.incrementAndGet()));
        started.add(command);
        return command;
    }

    private void launchDaemon(String node) {
        daemons.put(node, launch(builder(node, node.replaceFirst("-\\d+$", ""))));
    }

    private void awaitReady(String node) {
        daemon(node).awaitOutput(" is ready");
    }

    private Map<String, Object> ownSettings(String node) {
        return ownSettings.computeIfAbsent(node, unused -> {
            Map<String, Object> own = new HashMap<>();
            own.put(
                    "supervisor.slots.ports",
                    Stream.generate(Ports::free).limit(SLOTS).toList());
            return own;
        });
    }

    private synchronized void writeSettings(String node) {
        Map<String, Object> all = new LinkedHashMap<>(settings);
        all.put("storm.local.dir", dir(node).resolve("local").toString());
        all.put("dev.zookeeper.path", dir(node).resolve("zookeeper").toString());
        all.putAll(ownSettings(node));
        List<String> lines = all.entrySet().stream()
                .map(setting -> setting.getKey() + ": " + Json.write(setting.getValue()))
                .toList();
        try {
            // Renamed into place, since another command of the same node may be reading it.
            Path draft = Files.write(Files.createDirectories(dir(node)).resolve("draft.yaml"), lines);
            Files.move(draft, dir(node).resolve("storm.yaml"), ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every JVM of this cluster is told of a folder under {@link #dir}, which is how an orphaned worker is found. */
    private List<ProcessHandle> processes() {
        String flag = "-Dstorm.conf.dir=" + dir + "/";
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(flag))
                .toList();
    }

    private void killEverything() {
        // Daemons first, or a supervisor would replace the workers.
        List<ProcessHandle> children = started.stream()
                .flatMap(command -> command.process().descendants())
                .toList();
        started.forEach(command -> command.process().destroyForcibly());
        started.forEach(Command::result);
        started.clear(); // Their output may be gone by the time the shutdown hook comes here.
        children.forEach(ProcessHandle::destroyForcibly);
        await().until(() -> {
            List<ProcessHandle> left = processes();
            left.forEach(ProcessHandle::destroyForcibly);
            return left.isEmpty();
        });
    }

    private static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
