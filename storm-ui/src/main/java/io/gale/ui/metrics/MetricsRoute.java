package io.gale.ui.metrics;

import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The route {@code /metrics}. docs/prometheus.md describes it. */
public final class MetricsRoute {
    private static final Logger LOG = LoggerFactory.getLogger(MetricsRoute.class);

    private static final PrometheusTextFormatWriter FORMAT = PrometheusTextFormatWriter.create();

    private MetricsRoute() {}

    public static void mount(RoutesConfig routes, NimbusGateway nimbus) {
        routes.get("/metrics", request -> metrics(request, nimbus));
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
}
