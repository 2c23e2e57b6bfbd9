package org.apache.storm.metrics2;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricFilter;
import com.codahale.metrics.ScheduledReporter;
import com.codahale.metrics.Timer;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Has another reporter report task by task, under short names, and says before each whose turn it is. */
public class DimensionalReporter extends ScheduledReporter {
    private final MetricRegistryProvider provider;
    private final ScheduledReporter underlying;
    private final DimensionHandler handler;
    private final @Nullable MetricFilter filter;

    /** Hears which task the metrics that are reported next belong to. */
    public interface DimensionHandler {
        /** Takes the task's {@link TaskMetricDimensions#getDimensions dimensions}. */
        void setDimensions(Map<String, String> dimensions);
    }

    /** The underlying reporter is not to be started. The last six parameters are {@link ScheduledReporter}'s. */
    public DimensionalReporter(
            MetricRegistryProvider metricRegistryProvider,
            ScheduledReporter unstartedReporter,
            DimensionHandler dimensionHandler,
            String name,
            @Nullable MetricFilter filter,
            TimeUnit rateUnit,
            TimeUnit durationUnit,
            @Nullable ScheduledExecutorService executor,
            boolean shutdownExecutorOnStop) {
        super(
                metricRegistryProvider.getRegistry(),
                name,
                filter,
                rateUnit,
                durationUnit,
                executor,
                shutdownExecutorOnStop);
        provider = metricRegistryProvider;
        underlying = unstartedReporter;
        handler = dimensionHandler;
        this.filter = filter;
    }

    @Override
    public void report() {
        provider.getTaskMetrics().forEach((task, metrics) -> {
            handler.setDimensions(task.getDimensions());
            metrics.report(underlying, filter);
        });
    }

    /** Ignores its arguments, which have no dimensions, and does as {@link #report()}. */
    @Override
    @SuppressWarnings("rawtypes") // Dropwizard's signature
    public void report(
            SortedMap<String, Gauge> gauges,
            SortedMap<String, Counter> counters,
            SortedMap<String, Histogram> histograms,
            SortedMap<String, Meter> meters,
            SortedMap<String, Timer> timers) {
        report();
    }
}
