package org.apache.storm.metrics2.reporters;

import static java.util.Objects.requireNonNullElse;

import com.codahale.metrics.MetricFilter;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;

/** What the stock reporters all read from their entries. */
record ReporterOptions(TimeUnit rates, TimeUnit durations, Locale locale, MetricFilter filter) {
    static ReporterOptions of(Map<String, Object> entry) {
        return new ReporterOptions(
                unit(entry, Config.STORM_DAEMON_METRICS_REPORTER_PLUGIN_RATE_UNIT, TimeUnit.SECONDS),
                unit(entry, Config.STORM_DAEMON_METRICS_REPORTER_PLUGIN_DURATION_UNIT, TimeUnit.MILLISECONDS),
                new Settings(entry)
                        .optionalText(Config.STORM_DAEMON_METRICS_REPORTER_PLUGIN_LOCALE)
                        .map(Locale::forLanguageTag)
                        .orElse(Locale.ROOT),
                requireNonNullElse(ScheduledStormReporter.getMetricsFilter(entry), MetricFilter.ALL));
    }

    static TimeUnit unit(Map<String, Object> entry, String key, TimeUnit fallback) {
        String name = new Settings(entry).text(key, fallback.name());
        try {
            return TimeUnit.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new ConfigException(
                    key + " must be one of " + Arrays.toString(TimeUnit.values()) + ", not " + name, e);
        }
    }
}
