package io.gale.examples.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.metric.LoggingMetricsConsumer;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example of docs/metrics.md, on a cluster of real processes, with the settings that the page prints. */
class MetricsIT {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard().with("ui").set("gale.metrics.sample.secs", 1);

    @BeforeAll
    static void submit() throws IOException {
        Path settings = Files.writeString(
                cluster.dir().resolve("metrics.yaml"),
                Manual.code("metrics.md", "yaml").replace("report.period: 10", "report.period: 1"));
        cluster.storm("jar", Jars.EXAMPLES, OrdersTopology.class.getName(), "-conf", settings)
                .succeeded();
    }

    @Test
    void prometheusIsShownEveryKind() throws Exception {
        await().untilAsserted(() -> assertThat(send("GET", "/metrics").body())
                .containsPattern("gale_user_events_total\\{component=\"checkout\",name=\"revenue-cents\",.*} [1-9]")
                .containsPattern("gale_user_events_total\\{.*key=\"Côte d'Ivoire\",name=\"orders\",.*} [1-9]")
                .containsPattern("gale_user_distribution\\{.*name=\"price-cents\",.*quantile=\"0.5\"} [1-9]")
                .containsPattern("gale_user_duration_seconds_count\\{.*name=\"charge\",.*} [1-9]"));

        Path scrape = Files.writeString(
                cluster.dir().resolve("scrape"), send("GET", "/metrics").body());
        cluster.launch(new ProcessBuilder(Programs.require("promtool").toString(), "check", "metrics")
                        .redirectInput(scrape.toFile()))
                .result()
                .succeeded();
    }

    @Test
    void theConsumerLogsTheBucketsOfBothWorkers() {
        await().untilAsserted(() -> assertThat(Pattern.compile(":(\\d+)\t\\d+:checkout\torders\t")
                        .matcher(read("worker\\.log"))
                        .results()
                        .map(line -> line.group(1))
                        .distinct())
                .hasSize(2));
    }

    @Test
    void theReporterWritesWhatItsFilterLetsThrough() {
        await().untilAsserted(() -> assertThat(read(".*-revenue-cents\\.csv")).containsPattern("(?m)^\\d+,[1-9]\\d+$"));
        assertThat(read(".*-charge\\.csv")).isEmpty();
    }

    @Test
    void theRestApiTurnsEventLoggingOn() throws Exception {
        String topology = "/api/v1/topology/" + id();

        assertThat(send("POST", topology + "/debug/enable/101").statusCode()).isEqualTo(400);
        assertThat(send("POST", topology + "/component/nobody/debug/enable/1").statusCode())
                .isEqualTo(400);
        assertThat(send("POST", topology + "/component/orders/debug/enable/100").body())
                .contains("success");
        await().untilAsserted(
                        () -> assertThat(read("events\\.log")).containsPattern(",orders,\\d+,\\d+,\\[Japan, \\d+]"));
    }

    @Test
    void theUiShowsATopologyWithSystemBolts() throws Exception {
        String api = "/api/v1/topology/" + id();
        String consumer = "__metrics_" + LoggingMetricsConsumer.class.getName();
        for (String path : List.of(
                api + "?sys=true",
                api + "/visualization?sys=true",
                api + "/component/" + consumer + "?sys=true",
                "/topology.html?id=" + id(),
                "/topology.html?sys=true&id=" + id(),
                "/component.html?id=" + consumer + "&topology_id=" + id())) {
            assertThat(send("GET", path).statusCode()).as(path).isEqualTo(200);
        }
    }

    private static String id() throws TException {
        try (NimbusClient nimbus = cluster.nimbus()) {
            return nimbus.getClient().getTopologySummaryByName("orders").get_id();
        }
    }

    private static HttpResponse<String> send(String method, String path) throws IOException, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:" + cluster.port("ui.port") + path);
        return HTTP.send(
                HttpRequest.newBuilder(uri)
                        .method(method, BodyPublishers.noBody())
                        .build(),
                BodyHandlers.ofString());
    }

    /** The text of all the supervisor's logs whose names match. */
    private static String read(String name) {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(cluster.dir("supervisor").resolve("logs"))) {
            for (Path file : files.filter(file -> file.getFileName().toString().matches(name))
                    .toList()) {
                text.append(new String(Files.readAllBytes(file), UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
