package org.apache.storm.metrics2.reporters;

import com.codahale.metrics.ConsoleReporter;
import com.codahale.metrics.MetricRegistry;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.metrics2.DimensionalReporter;
import org.apache.storm.metrics2.MetricRegistryProvider;

/** Prints metrics to standard output, which a worker writes to its log. */
public class ConsoleStormReporter extends ScheduledStormReporter implements DimensionalReporter.DimensionHandler {
    public ConsoleStormReporter() {}

    @Override
    public void prepare(MetricRegistry registry, Map<String, Object> topoConf, Map<String, Object> reporterConf) {
        schedule(console(registry, ReporterOptions.of(reporterConf)), reporterConf);
    }

    @Override
    public void prepare(
            MetricRegistryProvider provider, Map<String, Object> topoConf, Map<String, Object> reporterConf) {
        if (!isReportDimensionsEnabled(reporterConf)) {
            prepare(provider.getRegistry(), topoConf, reporterConf);
            return;
        }
        ReporterOptions options = ReporterOptions.of(reporterConf);
        schedule(
                new DimensionalReporter(
                        provider,
                        console(provider.getRegistry(), options),
                        this,
                        "console-dimensions",
                        options.filter(),
                        options.rates(),
                        options.durations(),
                        null,
                        true),
                reporterConf);
    }

    @Override
    public void setDimensions(Map<String, String> dimensions) {
        System.out.println("Using dimensions: " + new TreeMap<>(dimensions));
    }

    private static ConsoleReporter console(MetricRegistry registry, ReporterOptions options) {
        return ConsoleReporter.forRegistry(registry)
                .outputTo(System.out)
                .formattedFor(options.locale())
                .convertRatesTo(options.rates())
                .convertDurationsTo(options.durations())
                .filter(options.filter())
                .build();
    }
}
