package io.gale.examples.flaws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.generated.Control;
import io.gale.generated.LogMatch;
import io.gale.generated.WorkerId;
import io.gale.security.Key;
import io.gale.security.Keyring;
import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.storm.Config;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each kind of flaw that stream processors have had, and the limits of docs/limits.md. All daemons share one process with
 * a small heap and a umask of 000. It ends at its first {@code OutOfMemoryError}, and so does the one worker.
 */
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FlawsIT {
    private static final String DEV = "dev";

    /** What a shell would run. It makes a file in the working directory, which is within the test's folder. */
    private static final String NAME = "a $(touch ran) `touch ran`;touch ran #'\"*";

    private static final String SECRET = "hunter2";
    private static final String AWKWARD_SECRET = SECRET + " \"é\" \\n #'$x";
    private static final int TWO_BILLION = 2_000_000_000;

    /** An operator has made these, and anyone may look into them. */
    private static final List<String> OPEN_FOLDERS =
            List.of("local", "local/gale", "logs", "logs/workers-artifacts", "zookeeper", "tmp");

    @RegisterExtension
    static final TestCluster cluster = TestCluster.empty()
            .set(
                    DEV,
                    "supervisor.slots.ports",
                    Stream.generate(Ports::free).limit(16).toList())
            .set("nimbus.executors.perTopology", 50)
            .set("nimbus.topology.action.notifier.plugin.class", OperatorsPlugin.class.getName())
            .set("my.api.key", SECRET)
            .set("worker.childopts", "-Xmx64m -XX:TieredStopAtLevel=1 -Dsite.token=" + SECRET)
            .set(
                    "dev.childopts",
                    List.of(
                            "-Xmx64m",
                            "-XX:TieredStopAtLevel=1",
                            "-Djava.io.tmpdir=tmp",
                            "-Xlog:class+load:file=classes.txt::filecount=0",
                            "-D" + Bait.PROPERTY + "=" + AWKWARD_SECRET));

    private static Operator operator;
    private static Control.Iface nimbus;
    private static WorkerId worker;
    private static ProcessHandle workerProcess;

    /** A file that no call may read or change, in a folder that nothing may be added to. */
    private static Path outsider;

    @BeforeAll
    static void start(@TempDir Path outside) throws Exception {
        outsider = Files.writeString(outside.resolve("outsider.log"), "not for the cluster");
        for (String folder : OPEN_FOLDERS) {
            Files.createDirectories(cluster.dir(DEV).resolve(folder));
        }
        cluster.env("STORM_EXT_CLASSPATH_DAEMON", Jars.withTests().toString());
        startDaemons(cluster.conf());

        Config conf = Bait.settings();
        conf.put(Bait.NOTE, workerNote().toString());
        conf.put("topology.submitter.user", NAME);
        conf.put("db.url", "postgres://app:" + SECRET + "@localhost/shop");
        conf.put(Config.TOPOLOGY_ENVIRONMENT, Map.of("DB_PASSWORD", SECRET));
        conf.put(
                Config.TOPOLOGY_WORKER_CHILDOPTS,
                List.of(
                        "-Dbait.id=%TOPOLOGY-ID%",
                        "-XX:OnError=echo %TOPOLOGY-ID%", "-D" + Bait.PROPERTY + "=" + AWKWARD_SECRET));
        operator.submit(NAME, Files.readAllBytes(Jars.withTests()), conf);
        awaitWorker();
    }

    private static void startDaemons(Map<String, Object> clientConf) throws TException {
        ProcessBuilder dev = cluster.builder(DEV, DEV);
        dev.command().addAll(0, List.of("sh", "-c", "umask 000; exec \"$@\"", "sh"));
        cluster.start(DEV, dev);
        operator = new Operator(clientConf);
        nimbus = operator.nimbus();
    }

    private static void awaitWorker() throws TException {
        await().until(() -> workerNote().toFile().length() > 0);
        ExecutorSummary executor =
                nimbus.getTopologyInfoByName(NAME).get_executors().get(0);
        worker = new WorkerId(operator.idOf(NAME), executor.get_host(), executor.get_port());
        workerProcess = cluster.workers().get(0);
    }

    @AfterAll
    static void disconnect() {
        operator.close();
    }

    @AfterEach
    void nothingWasHarmed() throws Exception {
        assertThat(cluster.daemon(DEV).process().isAlive())
                .as(cluster.daemon(DEV).out())
                .isTrue();
        assertThat(cluster.daemon(DEV).err()).doesNotContain("has died");
        assertThat(workerProcess.isAlive()).isTrue();
        assertThat(nimbus.getTopologySummaryByName(NAME).get_status()).isEqualTo("ACTIVE");
        assertThat(outsider).hasContent("not for the cluster");
        assertThat(list(outsider.getParent())).containsOnly(outsider);
    }

    @Test
    void aSubmitOrADownloadCannotNameAPath() throws Exception {
        for (String path : pathsToTheOutsider()) {
            StormTopology dependent = Bait.topology(1);
            dependent.set_dependency_jars(List.of(path));
            String ownJar = operator.upload(new byte[1]);

            refused(() -> nimbus.submitTopology("thief", path, "{}", Bait.topology(1)), "was not uploaded");
            refused(() -> nimbus.submitTopology("thief", ownJar, "{}", dependent), "was not uploaded");
            refused(() -> nimbus.uploadChunk(path, ByteBuffer.allocate(1)), "upload has expired");
            refused(() -> nimbus.finishFileUpload(path), "upload has expired");
            refused(() -> nimbus.readFile(path, 0), "does not have the file");
            refused(() -> nimbus.downloadBlobChunk(path), "download");
            refused(() -> nimbus.readWorkerLogFile(worker, path, 0, 100), "no such log");
            assertThatThrownBy(() -> nimbus.beginBlobDownload(path)).isInstanceOf(KeyNotFoundException.class);
            nimbus.cancelBlobUpload(path);
            assertThat(operator.get("/log.txt?" + workerQuery() + "&file=" + encode(path))
                            .body())
                    .contains("no such log");
        }
    }

    @Test
    void namesKeysAndLinksStayInTheirFolders() throws Exception {
        operator.createBlob("plain", new byte[1]);
        for (String path : pathsToTheOutsider()) {
            WorkerId elsewhere = new WorkerId(path, worker.get_host(), worker.get_port());

            refused(() -> operator.submit(path, new byte[1], Map.of()), "name");
            refused(() -> operator.createBlob(path, new byte[1]), "not a valid blob key");
            refused(
                    () -> operator.submit("thief", new byte[1], Operator.usingBlob("plain", Map.of("localname", path))),
                    "localname");
            refused(() -> nimbus.listWorkerLogs(elsewhere), "not the id of a topology");
        }
        Path logs = cluster.dir(DEV).resolve("logs/workers-artifacts").resolve(operator.idOf(NAME));
        Path link = Files.createSymbolicLink(logs.resolve(worker.get_port() + "/linked.log"), outsider);
        refused(() -> nimbus.readWorkerLogFile(worker, "linked.log", 0, 100), "no such log");
        Files.delete(link);
    }

    @Test
    void archiveEntriesAndLinksStayInTheirFolders() throws Exception {
        String climb = climbTo(outsider.resolveSibling("escaped"));
        List<String> topologies = List.of(
                operator.submit("jar-entry", Packages.zipOf("resources/" + climb), Map.of()),
                operator.submitWithArchive("zip-entry", Packages.zipOf(climb)),
                operator.submitWithArchive(
                        "zip-link", Packages.zipOfLink("link", climbTo(outsider).getBytes(UTF_8))),
                operator.submitWithArchive("tar-link", Packages.tarOfLink(TarConstants.LF_SYMLINK, "link", "..")),
                operator.submitWithArchive(
                        "hard-link", Packages.tarOfLink(TarConstants.LF_LINK, "link", outsider.toString())));

        for (String topology : topologies) {
            assertThat(operator.whyItCannotStart(topology)).contains("leads out of its folder");
        }
    }

    @Test
    void noRequestDataReachesAShell() throws Exception {
        Command errors = cluster.launch("get-errors", NAME, "-c", "nimbus.childopts=" + NAME);

        assertThat(commandLine(workerProcess))
                .contains("-Dbait.id=" + worker.get_topology_id())
                .anyMatch(word -> word.matches("-XX:OnError=echo a___touch_ran[\\w-]+"));
        assertThat(nimbus.searchWorkerLog(worker, "worker.log", NAME, -1).get_matches())
                .map(LogMatch::get_line)
                .anyMatch(line -> line.endsWith("Opened in " + NAME));
        assertThat(nimbus.getOwnerResourceSummaries(NAME).get(0).get_total_topologies())
                .isEqualTo(1);
        assertThat(Json.parseObject(errors.result().succeeded().out())).containsEntry("Topology Name", NAME);
        assertThat(filesIn(cluster.dir())).noneMatch(file -> file.endsWith("ran"));
    }

    @Test
    void noDaemonDeserializesOrLoadsWhatASubmitterBrings() throws Exception {
        Path tagged = Files.writeString(
                cluster.dir().resolve("tagged.yaml"), "my.setting: !!" + Bait.Plugin.class.getName() + " {}");
        Command withTag = cluster.launch("nimbus", "--config", tagged);
        showEverything();

        assertThat(withTag.result().refusal()).contains("tagged.yaml", "tag");
        assertThat(withTag.out()).doesNotContain(Bait.Plugin.LOADED);
        assertThat(Files.readAllLines(cluster.dir(DEV).resolve("classes.txt")))
                .filteredOn(line -> line.contains(Bait.class.getPackageName()))
                .singleElement()
                .asString()
                .contains(OperatorsPlugin.class.getName());
    }

    @Test
    void noPortAllocatesFromAnUncheckedLength(@TempDir Path nearby) throws Exception {
        Map<String, String> thriftMethods = Map.of(
                "nimbus.thrift.port", "killTopology", "drpc.port", "execute", "drpc.invocations.port", "fetchRequest");
        for (Map.Entry<String, String> port : thriftMethods.entrySet()) {
            Claims.send(address(cluster.port(port.getKey())), Claims.frames());
            Claims.send(address(cluster.port(port.getKey())), Claims.texts(port.getValue()));
            Claims.send(address(cluster.port(port.getKey())), Claims.nest(port.getValue()));
        }
        Claims.send(address(cluster.port("nimbus.thrift.port")), Claims.containers());
        Claims.send(address(worker.get_port()), Claims.frames());
        // A socket's path must be short.
        Path supervisor =
                Files.createSymbolicLink(nearby.resolve("s"), cluster.dir(DEV).resolve("local/gale/supervisor"));
        Claims.send(UnixDomainSocketAddress.of(supervisor.resolve("workers.sock")), Claims.frames());
        Files.delete(supervisor);
        Claims.send(address(cluster.port("drpc.http.port")), Claims.bodies("/drpc/function"));
        Claims.send(address(cluster.port("ui.port")), Claims.bodies(restPath() + "/logconfig"));

        assertThat(operator.get(restPath()).statusCode()).isEqualTo(200);
    }

    @Test
    void noArchiveUnpacksWithoutBound() throws Exception {
        long huge = 33L << 30;
        byte[] letters = Packages.letters(1);
        Map<String, String> reasons = new HashMap<>();
        for (long declared : List.of(huge, 10L)) {
            String reason = declared == huge ? "more than 32 GiB" : "more than the 10 bytes that it declares";
            byte[] zip = Packages.zipDeclaring("resources/large", UnixStat.FILE_FLAG, letters, declared);
            reasons.put(operator.submit("jar-" + declared, zip, Map.of()), reason);
            reasons.put(operator.submitWithArchive("zip-" + declared, zip), reason);
        }
        reasons.put(
                operator.submitWithArchive("tar", Packages.tarDeclaring(TarConstants.LF_NORMAL, huge, 1)), "32 GiB");
        reasons.put(
                operator.submitWithArchive(
                        "long-name", Packages.tarDeclaring(TarConstants.LF_GNUTYPE_LONGNAME, 48 << 20, 48)),
                "over 1 MiB");
        reasons.put(
                operator.submitWithArchive("long-link", Packages.zipOfLink("link", Packages.letters(48))),
                "over 1 MiB");
        reasons.put(operator.submitWithArchive("many", Packages.zipOfEmptyFiles(150_000)), "too many entries");

        for (Map.Entry<String, String> topology : reasons.entrySet()) {
            assertThat(operator.whyItCannotStart(topology.getKey())).contains(topology.getValue());
        }
    }

    @Test
    void noSecretIsInALogAReplyAPageOrACommandLine() throws Exception {
        for (Object wrong : List.of(
                Map.of(Config.TOPOLOGY_ENVIRONMENT, Map.of("DB_PASSWORD", SECRET, "DB_PORT", 1)),
                Map.of(Config.TOPOLOGY_WORKER_CHILDOPTS, List.of("-Ddb.password=" + SECRET, 1)))) {
            assertThatThrownBy(() -> nimbus.submitTopology("wrong", "", Json.write(wrong), Bait.topology(1)))
                    .hasMessageContaining("*****")
                    .hasMessageNotContaining(SECRET);
        }

        assertThat(allThatOthersMaySee()).noneMatch(text -> text.contains(SECRET));
        assertThat(List.of(workerNote(), cluster.dir(DEV).resolve(OperatorsPlugin.NOTE)))
                .as("what the processes were given")
                .allSatisfy(note -> assertThat(note).content(UTF_8).isEqualTo(AWKWARD_SECRET));
    }

    /** Last, since it leaves the cluster with a key. */
    @Test
    @Order(Integer.MAX_VALUE)
    void noSecretOfTheKeyIsInALogAReplyAPageOrACommandLine() throws Exception {
        Command create = cluster.launch(cluster.builder(DEV, "key", "create"));
        operator.close();
        cluster.crash(DEV);
        await().until(() -> cluster.workers().isEmpty());
        Files.delete(workerNote());
        Result created = create.result().succeeded();
        Path file = cluster.dir(DEV).resolve("cluster.key");
        startDaemons(Utils.merge(cluster.conf(), Map.of(Keyring.FILE, file.toString())));
        awaitWorker();

        List<String> shown = allThatOthersMaySee();
        shown.addAll(List.of(
                created.out(), created.err(), nimbus.getNimbusConf(), nimbus.getTopologyConf(operator.idOf(NAME))));
        shown.add(Files.readString(Path.of("/proc", "" + workerProcess.pid(), "environ")));
        Key key = Keyring.at(file).latest().file().keyInUse();
        List<String> secrets = List.of(
                key.member().identity().privateKey(),
                key.member().zooKeeperSecret(),
                key.member().operatorToken(),
                key.member().viewerToken(),
                key.caller().privateKey(),
                key.callerToken());
        assertThat(shown).noneMatch(text -> secrets.stream().anyMatch(text::contains));
        assertThat(modeOf(file)).isEqualTo("rw-------");
    }

    @Test
    void noFileIsOpenToOtherUsers() throws Exception {
        Path node = cluster.dir(DEV);
        List<Path> open = OPEN_FOLDERS.stream().map(node::resolve).toList();
        await().until(() -> Files.exists(node.resolve("logs/csvmetrics")));
        List<Path> made = new ArrayList<>();
        for (Path folder : open) {
            made.addAll(list(folder));
        }
        made.removeAll(open);

        assertThat(made)
                .map(path -> node.relativize(path).toString())
                .contains("local/gale/nimbus", "local/gale/supervisor", "logs/dev.log", "zookeeper/gale")
                .contains("logs/workers-artifacts/" + worker.get_topology_id());
        assertThat(made)
                .allSatisfy(path -> assertThat(modeOf(path)).as(path.toString()).endsWith("------"));
    }

    @Test
    void aSubmitOrARebalancePastALimitIsRefusedWithTheLimit() throws Exception {
        String lifted = Json.write(Map.of("nimbus.executors.perTopology", 1_000));
        Map<String, String> settings = Map.of(
                "{topology.workers: 2000000000}",
                "2000000000 workers, but the limit is 100000",
                "{topology.tasks: 2000000000}",
                "tasks, but the limit is 100000",
                "{topology.acker.executors: 2000000000}",
                "tasks, but the limit is 100000",
                "{topology.eventlogger.executors: 2000000000}",
                "tasks, but the limit is 100000",
                "{topology.workers: 1.0000000000e999999999}",
                "beyond 10000",
                "{a: " + "[".repeat(1_000_000),
                "limit 200");
        settings.forEach(
                (json, reason) -> refused(() -> nimbus.submitTopology("big", "", json, Bait.topology(1)), reason));
        refused(() -> nimbus.submitTopology("big", "", "{}", Bait.topology(TWO_BILLION)), "the limit is 100000");
        refused(() -> nimbus.submitTopology("big", "", lifted, Bait.topology(60)), "perTopology allows 50");
        refused(() -> nimbus.submitTopology("n".repeat(201), "", "{}", Bait.topology(1)), "200 bytes");
        refused(() -> nimbus.submitTopology("big", "", " ".repeat(70 << 20), Bait.topology(1)), "16 MiB");
        refused(() -> operator.createBlob("k".repeat(201), new byte[1]), "200 bytes");
        refused(() -> nimbus.searchWorkerLog(worker, "worker.log", "a".repeat(501), -1), "500 characters");

        RebalanceOptions workers = new RebalanceOptions();
        workers.set_num_workers(TWO_BILLION);
        refused(() -> nimbus.rebalance(NAME, workers), "the limit is 100000");
        RebalanceOptions executors = new RebalanceOptions();
        executors.set_num_executors(Map.of("sink", TWO_BILLION));
        refused(() -> nimbus.rebalance(NAME, executors), "the limit is 100000");
        executors.set_num_executors(Map.of("sink", 60));
        executors.set_topology_conf_overrides(lifted);
        refused(() -> nimbus.rebalance(NAME, executors), "perTopology allows 50");
    }

    @Test
    void aSettingsFilePastALimitIsRefusedWithTheLimit() throws IOException {
        StringBuilder aliases = new StringBuilder("a0: &a0 [x, x, x]\n");
        for (int level = 1; level <= 16; level++) {
            aliases.append("aN: &aN [*aM, *aM, *aM]\n".replace("N", "" + level).replace("M", "" + (level - 1)));
        }
        Map<Command, String> reasons = Map.of(
                startWithSettings("deep.yaml", "a: " + "[".repeat(100_000)), "50",
                startWithSettings("aliases.yaml", aliases.toString()), "over 4000000 characters");

        reasons.forEach(
                (daemon, reason) -> assertThat(daemon.result().refusal()).contains(".yaml", reason));
    }

    private static Command startWithSettings(String name, String yaml) throws IOException {
        return cluster.launch(
                "supervisor", "--config", Files.writeString(cluster.dir().resolve(name), yaml));
    }

    private static void refused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(TException.class).hasMessageContaining(reason);
    }

    private static Path workerNote() {
        return cluster.dir().resolve("worker-note");
    }

    private static String modeOf(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static List<String> allThatOthersMaySee() throws Exception {
        List<String> shown = showEverything();
        shown.addAll(commandLine(workerProcess));
        shown.addAll(commandLine(cluster.daemon(DEV).process()));
        shown.add(cluster.daemon(DEV).out() + cluster.daemon(DEV).err());
        for (Path log : filesIn(cluster.dir(DEV).resolve("logs"))) {
            shown.add(new String(Files.readAllBytes(log), UTF_8));
        }
        return shown;
    }

    /** Returns pages and REST replies about the cluster and the topology. */
    private static List<String> showEverything() throws Exception {
        String topology = "/topology.html?id=" + encode(worker.get_topology_id());
        List<String> bodies = new ArrayList<>();
        for (String path : List.of(
                "/",
                "/configuration.html",
                "/metrics",
                topology + "&tab=configuration",
                topology + "&tab=errors",
                topology + "&tab=workers",
                "/log.txt?" + workerQuery() + "&file=worker.log.jvm",
                "/api/v1/cluster/configuration",
                restPath(),
                restPath() + "/component/sink")) {
            HttpResponse<String> reply = operator.get(path);
            assertThat(reply.statusCode()).as(path).isEqualTo(200);
            bodies.add(reply.body());
        }
        return bodies;
    }

    private static String restPath() {
        return "/api/v1/topology/" + encode(worker.get_topology_id());
    }

    private static String workerQuery() {
        return "topology_id=%s&host=%s&port=%d"
                .formatted(encode(worker.get_topology_id()), worker.get_host(), worker.get_port());
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private static List<String> pathsToTheOutsider() {
        return List.of(outsider.toString(), climbTo(outsider), outsider.toUri().toString());
    }

    /** Returns a relative path that leads to a file from any folder of the cluster. */
    private static String climbTo(Path file) {
        return "../".repeat(cluster.dir().getNameCount() + 10) + file.getRoot().relativize(file);
    }

    /** As other users see it. The JDK's own view ends after a page of memory. */
    private static List<String> commandLine(ProcessHandle process) throws IOException {
        return List.of(Files.readString(Path.of("/proc", "" + process.pid(), "cmdline"))
                .split("\0", -1));
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Waits out files that vanish during the walk, as those of a topology that was just killed do. */
    private static List<Path> filesIn(Path folder) {
        return await().ignoreExceptions()
                .until(
                        () -> {
                            try (Stream<Path> all = Files.walk(folder)) {
                                return all.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                                        .toList();
                            }
                        },
                        files -> !files.isEmpty());
    }
}
