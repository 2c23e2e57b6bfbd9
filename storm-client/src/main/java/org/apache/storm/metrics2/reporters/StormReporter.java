package org.apache.storm.metrics2.reporters;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Reporter;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.metrics2.MetricRegistryProvider;

/** A reporter that each worker runs. An entry of {@code topology.metrics.reporters} names its {@code class}. */
public interface StormReporter extends Reporter {
    /** The time between reports. */
    String REPORT_PERIOD = "report.period";

    /** The unit of that time, as a {@link TimeUnit}'s name. */
    String REPORT_PERIOD_UNITS = "report.period.units";

    /** Whether to report short names with dimensions, where the reporter can. */
    String REPORT_DIMENSIONS_ENABLED = "report.dimensions.enabled";

    /** Called once, with the topology's settings and the reporter's own entry. */
    void prepare(MetricRegistry metricsRegistry, Map<String, Object> topoConf, Map<String, Object> reporterConf);

    /** What the worker calls. Override it in place of the other form to see dimensions. */
    default void prepare(
            MetricRegistryProvider metricRegistryProvider,
            Map<String, Object> topoConf,
            Map<String, Object> reporterConf) {
        prepare(metricRegistryProvider.getRegistry(), topoConf, reporterConf);
    }

    /** Begins to report. */
    void start();

    /** Called when the worker stops in good order. */
    void stop();
}
