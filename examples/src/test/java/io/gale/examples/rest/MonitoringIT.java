package io.gale.examples.rest;

import static io.gale.examples.rest.Web.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What those who watch a cluster see, while its parts restart. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MonitoringIT {
    private static final Path EXAMPLE = TestCluster.HOME.resolve("examples/prometheus");

    private static final Map<String, Integer> FOR_EACH_SPOUT = Map.of(
            "gale_spout_acked_tuples_total", 90,
            "gale_spout_failed_tuples_total", 10,
            "gale_bolt_executed_tuples_total", 100,
            "gale_bolt_acked_tuples_total", 90,
            "gale_bolt_failed_tuples_total", 10);

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard().with("ui");

    private static final Web ui = new Web(cluster.port("ui.port"));

    @BeforeAll
    static void submit() {
        cluster.submit(Metered.class);
        await().until(() -> hasGrown(Map.of(), 1));
    }

    @Test
    @Order(1)
    void promtoolFindsNothingWrong() throws IOException, InterruptedException {
        Path metrics = Files.writeString(
                cluster.dir().resolve("metrics"), ui.get("/metrics").text());

        promtool(metrics, "check", "metrics");
        promtool(metrics, "check", "config", "prometheus.yml");
        promtool(metrics, "check", "rules", "alerts.yml");
        promtool(metrics, "test", "rules", "alerts-test.yml");
    }

    @Test
    @Order(2)
    void prometheusScrapesItAndKeepsEveryName() throws IOException {
        Files.copy(EXAMPLE.resolve("alerts.yml"), cluster.dir().resolve("alerts.yml"));
        Prometheus prometheus = Prometheus.start(
                cluster,
                Files.readString(EXAMPLE.resolve("prometheus.yml"))
                        .replace("15s", "1s")
                        .replace("8080", String.valueOf(ui.port())));
        await().until(() -> !prometheus.query("gale_nimbus_up == 1").isEmpty());

        assertThat(prometheus.query("sum by (topology, component, source, stream) (gale_bolt_failed_tuples_total)"))
                .isEqualTo(Map.of(
                        Map.of(
                                "topology",
                                Metered.NAME,
                                "component",
                                Metered.BOLT,
                                "source",
                                Metered.SPOUT,
                                "stream",
                                Metered.STREAM),
                        10.0));
        assertThat(prometheus
                        .query("histogram_quantile(0.5, gale_bolt_execute_latency_seconds_bucket)")
                        .values())
                .singleElement()
                .satisfies(seconds -> assertThat(seconds).isBetween(0.001, 1.0));
        assertThat(prometheus
                        .query("gale_topology_workers == gale_topology_workers_wanted")
                        .values())
                .containsExactly(1.0);
        prometheus.close();
    }

    @Test
    @Order(3)
    void countersRunOnThroughACrashAndARebalance() {
        Map<String, Double> before = totals();

        cluster.workers().forEach(ProcessHandle::destroyForcibly);
        await().until(() -> hasGrown(before, 2));
        Map<String, Double> afterCrash = totals();

        String topology = ui.topologyPath();
        Map<String, Object> fourExecutors = Map.of("executors", Map.of(Metered.BOLT, 4));
        ui.post(topology + "/rebalance", Json.write(Map.of("rebalanceOptions", fourExecutors)))
                .json();
        await().until(() -> {
            assertThat(hasGrown(afterCrash, 2)).isTrue();
            Map<String, Object> page = ui.get(topology + "?window=600").json();
            // The new executors have reported, and those that counted have not.
            return page.get("status").equals("ACTIVE")
                    && Web.only(page, "bolts").get("executed").equals(0)
                    && !object(page, "bottleneck").get("verdict").equals("UNKNOWN");
        });
        assertThat(hasGrown(afterCrash, 2)).isTrue();
    }

    @Test
    @Order(4)
    void watchersSayThatNimbusIsLostAndCarryOn() {
        Command top = cluster.launch("top", "-i", 1);
        Command monitor =
                cluster.launch("monitor", Metered.NAME, "-m", Metered.SPOUT, "-s", Metered.STREAM, "-i", 1, "--json");
        Command logs = cluster.launch("logs", Metered.NAME, "-f");
        List<Command> watchers = List.of(top, monitor, logs);
        watchers.forEach(watcher -> watcher.awaitOutput("\n"));
        Map<String, Double> before = totals();
        assertThat(ui.get("/health").json()).containsEntry("status", "ok");

        cluster.daemon("nimbus").process().destroy();
        cluster.daemon("nimbus").result();

        Stream.<Runnable>of(
                        () -> assertThat(ui.get("/health").refusal(503)).contains("Cannot reach Nimbus"),
                        () -> assertThat(ui.send("HEAD", "/health", "").status())
                                .isEqualTo(503),
                        () -> assertThat(ui.get("/metrics").text()).endsWith("\ngale_nimbus_up 0.0\n"))
                .parallel()
                .forEach(Runnable::run);
        await().until(() -> watchers.stream().allMatch(watcher -> watcher.err().contains("Lost Nimbus")));
        int topsLength = top.out().length();
        long monitorsRows = monitor.out().lines().count();

        cluster.start("nimbus");

        await().until(() -> ui.get("/health").status() == 200);
        await().until(() -> watchers.stream().allMatch(watcher -> watcher.err().contains("Nimbus is back")));
        await().until(() ->
                top.out().length() > topsLength && monitor.out().lines().count() > monitorsRows);
        assertThat(totals().keySet()).isNotEmpty().doesNotContainAnyElementsOf(before.keySet());
        ui.post(ui.topologyPath() + "/kill/0", "").json();
        logs.awaitOutput("The worker has ended");
    }

    /** Asserts that no series has ended or fallen, and returns whether the counts are those of so many spouts. */
    private static boolean hasGrown(Map<String, Double> before, int spouts) {
        Map<String, Double> now = totals();
        before.forEach((series, value) -> assertThat(now.get(series)).as(series).isGreaterThanOrEqualTo(value));
        return FOR_EACH_SPOUT.entrySet().stream()
                .allMatch(expected -> now.entrySet().stream()
                        .anyMatch(series -> series.getKey().startsWith(expected.getKey())
                                && series.getValue() == expected.getValue() * spouts));
    }

    /** Returns the counters and histograms, by their names and labels. */
    private static Map<String, Double> totals() {
        return ui.get("/metrics")
                .text()
                .lines()
                .filter(line -> line.contains("epoch=\""))
                .collect(toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }

    private static void promtool(Path input, String... args) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Programs.require("promtool").toString());
        builder.command().addAll(List.of(args));
        Process process = builder.directory(EXAMPLE.toFile())
                .redirectInput(input.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
