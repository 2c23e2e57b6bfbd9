package io.gale.telemetry;

import static io.gale.telemetry.Rig.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.ConsoleReporter;
import io.gale.generated.Control;
import io.gale.generated.UserMetricKind;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.storm.Config;
import org.apache.storm.metrics2.DimensionalReporter;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.metrics2.filters.RegexFilter;
import org.apache.storm.metrics2.reporters.CsvStormReporter;
import org.apache.storm.metrics2.reporters.GraphiteStormReporter;
import org.apache.storm.metrics2.reporters.JmxStormReporter;
import org.apache.storm.metrics2.reporters.StormReporter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportersTest {
    private static final Map<String, Object> ONLY_LETTERS =
            Map.of("class", RegexFilter.class.getName(), "expression", ".*-letters");

    private Rig rig;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig();
    }

    @AfterEach
    void stop() throws Exception {
        rig.close();
    }

    @Test
    void csvFilesGetALastReportWhenTheWorkerStops(@TempDir Path folder) throws Exception {
        report(
                CsvStormReporter.class,
                Map.of("csv.log.dir", folder.toString(), "report.period", 1, "report.period.units", "HOURS"));
        rig.submit();
        rig.feed("four");
        rig.close();

        patiently().untilAsserted(() -> {
            try (Stream<Path> files = Files.list(folder)) {
                assertThat(files).hasSize(2).allSatisfy(file -> {
                    assertThat(file.getFileName().toString())
                            .matches("storm\\.topology\\.rig-1-\\d+\\.[^.]+\\.measured\\.\\d\\.\\d+-letters\\.csv");
                    assertThat(file).content().matches("t,count\\R\\d+,4\\R");
                });
            }
        });
    }

    @Test
    void graphiteIsSentItsPlainTextProtocol() throws Exception {
        try (ServerSocket graphite = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            graphite.setSoTimeout(120_000);
            report(
                    GraphiteStormReporter.class,
                    Map.of(
                            "graphite.host",
                            graphite.getInetAddress().getHostAddress(),
                            "graphite.port",
                            graphite.getLocalPort(),
                            "graphite.prefixed.with",
                            "shop",
                            "report.period",
                            100,
                            "report.period.units",
                            "MILLISECONDS"));
            rig.submit();
            rig.feed("four");

            patiently().untilAsserted(() -> {
                try (Socket report = graphite.accept()) {
                    assertThat(new String(report.getInputStream().readAllBytes(), UTF_8).lines())
                            .hasSize(2)
                            .allMatch(line -> line.matches("shop\\.storm\\.topology\\..*-letters\\.count 4 \\d+"));
                }
            });
        }
    }

    @Test
    void jmxShowsBuiltInMetricsUntilTheWorkerStops() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName emitted = new ObjectName("rig:name=*.words.*-__emit-count-default,*");
        rig.conf.put(
                Config.STORM_TOPOLOGY_METRICS_SYSTEM_REPORTERS,
                List.of(Map.of("class", JmxStormReporter.class.getName(), "jmx.domain", "rig")));
        rig.submit();
        rig.feed("a", "b");

        ObjectName bean = server.queryNames(emitted, null).iterator().next();
        patiently().until(() -> server.getAttribute(bean, "Count").equals(2L));
        rig.close();
        patiently().until(() -> server.queryNames(emitted, null).isEmpty());
    }

    @Test
    void aReporterThatCannotStartIsAnErrorOfATopologyThatRuns() throws Exception {
        report(GraphiteStormReporter.class, Map.of());
        rig.submit();

        rig.awaitError("__system", "graphite.host must be set");
    }

    @Test
    void dimensionsComeBeforeEachTasksShortNames() {
        StormMetricRegistry metrics = new StormMetricRegistry();
        new TopologyContext(
                        null,
                        Map.of(),
                        Map.of(3, "a.b"),
                        null,
                        null,
                        null,
                        "t-1-2",
                        null,
                        null,
                        3,
                        6700,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        metrics)
                .registerCounter("letters");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        ConsoleReporter console =
                ConsoleReporter.forRegistry(metrics.getRegistry()).outputTo(out).build();

        new DimensionalReporter(
                        metrics,
                        console,
                        task -> out.println(new TreeMap<>(task)),
                        "test",
                        null,
                        TimeUnit.SECONDS,
                        TimeUnit.SECONDS,
                        null,
                        true)
                .report();

        assertThat(bytes.toString(UTF_8))
                .startsWith("{componentId=a.b, hostname=")
                .contains("port=6700, taskid=3, topologyId=t-1-2}", "\nletters\n");
    }

    @Test
    void nimbusHasTheTasksOwnMetricsAndNoOthers() throws Exception {
        rig.conf.put("gale.metrics.sample.secs", 1);
        rig.conf.put(Config.TOPOLOGY_METRICS_REPORTERS, List.of(Map.of("class", JmxStormReporter.class.getName())));
        rig.submit();
        for (int bucket = 0; bucket < 2; bucket++) {
            rig.feed("four");
            rig.cluster.advanceClusterTime(Measured.BUCKET_SECS);
        }

        try (NimbusClient client = NimbusClient.getConfiguredClient(rig.conf)) {
            Control.Iface nimbus = (Control.Iface) client.getClient();
            patiently()
                    .untilAsserted(() -> assertThat(nimbus.getUserMetrics(rig.id()))
                            .filteredOn(metric -> metric.get_task() == 2)
                            .extracting(metric -> metric.get_kind() + " " + metric.get_name() + "[" + metric.get_key()
                                    + "] " + metric.get_value()
                                    + (metric.is_set_quantiles()
                                            ? " " + metric.get_quantiles().get(0.5)
                                            : ""))
                            .containsExactlyInAnyOrder(
                                    "COUNTER words[] 2.0",
                                    "COUNTER by-word[four] 2.0",
                                    "GAUGE on-own-thread[] 1.0",
                                    "GAUGE gauge-on-own-thread[] 1.0",
                                    "COUNTER letters[] 8.0",
                                    "HISTOGRAM lengths[] 2.0 4.0",
                                    "TIMER calls[] 2.0 0.25"));
        }
    }

    @Test
    void aSampleIsCutAtItsLimit() {
        Sample sample = new Sample();
        IntStream.rangeClosed(0, Sample.MAX_SERIES)
                .forEach(key -> sample.ofTask("bolt", 1).add("by-user", "user" + key, UserMetricKind.COUNTER, 1));

        assertThat(sample.metrics()).hasSize(Sample.MAX_SERIES);
        assertThat(sample.isCut()).isTrue();
    }

    private void report(Class<? extends StormReporter> reporter, Map<String, Object> options) {
        rig.conf.put(
                Config.TOPOLOGY_METRICS_REPORTERS,
                List.of(Utils.merge(Map.of("class", reporter.getName(), "filter", ONLY_LETTERS), options)));
    }
}
