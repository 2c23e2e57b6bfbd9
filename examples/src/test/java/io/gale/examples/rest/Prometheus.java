package io.gale.examples.rest;

import static io.gale.examples.rest.Web.object;
import static io.gale.examples.rest.Web.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** The {@code prometheus} on the PATH, running in a cluster's scratch folder. */
public final class Prometheus implements AutoCloseable {
    private final Web api = new Web(Ports.free());
    private final Command process;

    private Prometheus(TestCluster cluster) {
        process = cluster.launch(new ProcessBuilder(
                        Programs.require("prometheus").toString(),
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=prometheus",
                        "--scrape.discovery-reload-interval=100ms",
                        "--web.listen-address=127.0.0.1:" + api.port())
                .directory(cluster.dir().toFile()));
    }

    /** Returns once it takes queries. */
    public static Prometheus start(TestCluster cluster, String configuration) throws IOException {
        Files.writeString(cluster.dir().resolve("prometheus.yml"), configuration);
        Prometheus prometheus = new Prometheus(cluster);
        await().ignoreException(UncheckedIOException.class)
                .until(() -> prometheus.api.get("/-/ready").status() == 200);
        return prometheus;
    }

    /** Returns the values by their labels. */
    public Map<Object, Double> query(String query) {
        Map<String, Object> reply = api.get("/api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
                .json();
        return rows(object(reply, "data"), "result").stream()
                .collect(toMap(
                        sample -> sample.get("metric"),
                        sample -> Double.valueOf((String) ((List<?>) sample.get("value")).get(1))));
    }

    @Override
    public void close() {
        process.process().destroy();
    }
}
