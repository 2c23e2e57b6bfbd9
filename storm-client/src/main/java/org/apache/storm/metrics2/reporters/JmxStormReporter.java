package org.apache.storm.metrics2.reporters;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.jmx.JmxReporter;
import io.gale.config.Settings;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows metrics as MBeans of the worker's JVM. It opens no port. */
public class JmxStormReporter implements StormReporter {
    /** The MBeans' domain, by default {@code metrics}. */
    public static final String JMX_DOMAIN = "jmx.domain";

    private @Nullable JmxReporter reporter;

    public JmxStormReporter() {}

    /** The entry's {@link #JMX_DOMAIN}, or null. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public static @Nullable String getMetricsJmxDomain(Map reporterConf) {
        return new Settings((Map<String, ?>) reporterConf)
                .optionalText(JMX_DOMAIN)
                .orElse(null);
    }

    @Override
    public void prepare(MetricRegistry registry, Map<String, Object> topoConf, Map<String, Object> reporterConf) {
        ReporterOptions options = ReporterOptions.of(reporterConf);
        reporter = JmxReporter.forRegistry(registry)
                .inDomain(requireNonNullElse(getMetricsJmxDomain(reporterConf), "metrics"))
                .convertRatesTo(options.rates())
                .convertDurationsTo(options.durations())
                .filter(options.filter())
                .build();
    }

    @Override
    public void start() {
        prepared().start();
    }

    @Override
    public void stop() {
        prepared().stop();
    }

    @Override
    public void close() throws IOException {
        stop();
    }

    private JmxReporter prepared() {
        return requireNonNull(reporter, "The reporter has not been prepared");
    }
}
