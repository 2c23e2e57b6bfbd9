package io.gale.ui.metrics;

import io.gale.generated.Control;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.gale.ui.http.Replies;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The routes {@code /metrics} and {@code /health}. docs/prometheus.md describes them. */
public final class Monitoring {
    private static final Logger LOG = LoggerFactory.getLogger(Monitoring.class);

    private static final PrometheusTextFormatWriter FORMAT = PrometheusTextFormatWriter.create();

    private Monitoring() {}

    public static void mount(JavalinConfig config, NimbusGateway nimbus) {
        config.routes.get("/metrics", request -> metrics(request, nimbus));
        config.routes.get("/health", request -> health(request, nimbus));
        // Javalin would answer HEAD with 200 by itself, and some load balancers ask that way.
        config.routes.head("/health", request -> health(request, nimbus));
    }

    private static void metrics(Context request, NimbusGateway nimbus) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        FORMAT.write(text, scrape(nimbus).families());
        request.contentType(FORMAT.getContentType()).result(text.toByteArray());
    }

    /** A scrape succeeds without Nimbus, so that an alert can tell a lost Nimbus from a lost UI. */
    private static Scrape scrape(NimbusGateway nimbus) {
        try {
            return nimbus.ask(ClusterMetrics::collect);
        } catch (Problem e) {
            LOG.info("A scrape has no figures. {}", e.getMessage());
            Scrape scrape = new Scrape();
            scrape.gauge(Metric.NIMBUS_UP, Labels.EMPTY, false);
            return scrape;
        }
    }

    /** The call is one that only a leader answers, on the thread that makes all its decisions. */
    private static void health(Context request, NimbusGateway nimbus) {
        nimbus.ask(Control.Iface::getTopologySummaries);
        Replies.json(request, Map.of("status", "ok"));
    }
}
