package org.apache.storm.metrics2.reporters;

import static java.util.Objects.requireNonNullElse;

import com.codahale.metrics.ScheduledReporter;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.metrics2.filters.StormMetricsFilter;
import org.jspecify.annotations.Nullable;

/** The base of a reporter that reports at a fixed period. Its {@code prepare} sets the three fields. */
public abstract class ScheduledStormReporter implements StormReporter {
    protected @Nullable ScheduledReporter reporter;
    protected long reportingPeriod;
    protected @Nullable TimeUnit reportingPeriodUnit;

    public ScheduledStormReporter() {}

    /** The entry's {@link #REPORT_PERIOD_UNITS}, or seconds. */
    public static TimeUnit getReportPeriodUnit(Map<String, Object> reporterConf) {
        return ReporterOptions.unit(reporterConf, REPORT_PERIOD_UNITS, TimeUnit.SECONDS);
    }

    /** The entry's {@link #REPORT_PERIOD}, or 10. */
    public static long getReportPeriod(Map<String, Object> reporterConf) {
        return new Settings(reporterConf).longValue(REPORT_PERIOD, 10);
    }

    /** The entry's {@link #REPORT_DIMENSIONS_ENABLED}, or false. */
    public static boolean isReportDimensionsEnabled(Map<String, Object> reporterConf) {
        return new Settings(reporterConf).flag(REPORT_DIMENSIONS_ENABLED, false);
    }

    /** The prepared filter that the entry's {@code filter} describes, or null. */
    public static @Nullable StormMetricsFilter getMetricsFilter(Map<String, Object> reporterConf) {
        Map<String, Object> filterConf = new Settings(reporterConf).map("filter");
        return new Settings(filterConf)
                .optionalText(Plugins.CLASS)
                .map(name -> Plugins.prepared(
                        "a reporter's filter", name, StormMetricsFilter.class, filter -> filter.prepare(filterConf)))
                .orElse(null);
    }

    @Override
    public void start() {
        prepared().start(reportingPeriod, requireNonNullElse(reportingPeriodUnit, TimeUnit.SECONDS));
    }

    /** Reports once more, and stops. */
    @Override
    public void stop() {
        prepared().stop();
    }

    @Override
    public void close() throws IOException {
        stop();
    }

    final void schedule(ScheduledReporter built, Map<String, Object> reporterConf) {
        reporter = built;
        reportingPeriod = getReportPeriod(reporterConf);
        reportingPeriodUnit = getReportPeriodUnit(reporterConf);
    }

    private ScheduledReporter prepared() {
        if (reporter == null) {
            throw new IllegalStateException(getClass().getName() + " has no reporter. Its prepare must set one.");
        }
        return reporter;
    }
}
