package org.apache.storm.metrics2.reporters;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.graphite.Graphite;
import com.codahale.metrics.graphite.GraphiteReporter;
import com.codahale.metrics.graphite.GraphiteSender;
import com.codahale.metrics.graphite.GraphiteUDP;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.util.Locale;
import java.util.Map;

/** Sends metrics to Graphite, in its plain text protocol. */
public class GraphiteStormReporter extends ScheduledStormReporter {
    /** What to put before each name. */
    public static final String GRAPHITE_PREFIXED_WITH = "graphite.prefixed.with";

    /** The server's host, which must be given. */
    public static final String GRAPHITE_HOST = "graphite.host";

    /** Its port, by default 2003. */
    public static final String GRAPHITE_PORT = "graphite.port";

    /** {@code tcp}, which is the default, or {@code udp}. */
    public static final String GRAPHITE_TRANSPORT = "graphite.transport";

    public GraphiteStormReporter() {}

    @Override
    public void prepare(MetricRegistry registry, Map<String, Object> topoConf, Map<String, Object> reporterConf) {
        Settings settings = new Settings(reporterConf);
        ReporterOptions options = ReporterOptions.of(reporterConf);
        schedule(
                GraphiteReporter.forRegistry(registry)
                        .prefixedWith(settings.text(GRAPHITE_PREFIXED_WITH, ""))
                        .convertRatesTo(options.rates())
                        .convertDurationsTo(options.durations())
                        .filter(options.filter())
                        .build(sender(settings)),
                reporterConf);
    }

    private static GraphiteSender sender(Settings settings) {
        String host = settings.text(GRAPHITE_HOST);
        int port = settings.integer(GRAPHITE_PORT, 2003);
        String transport = settings.text(GRAPHITE_TRANSPORT, "tcp");
        return switch (transport.toLowerCase(Locale.ROOT)) {
            case "tcp" -> new Graphite(host, port);
            case "udp" -> new GraphiteUDP(host, port);
            default -> throw new ConfigException(GRAPHITE_TRANSPORT + " must be tcp or udp, not " + transport);
        };
    }
}
