package org.apache.storm.metrics2;

import static java.util.Objects.requireNonNullElse;

import com.codahale.metrics.MetricFilter;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.ScheduledReporter;
import org.jspecify.annotations.Nullable;

/** One task's Dropwizard metrics, by the names that they were registered with. Thread-safe. */
public class TaskMetricRepo {
    final MetricRegistry metrics = new MetricRegistry();

    TaskMetricRepo() {}

    /** Has a reporter report those that the filter, if there is one, lets through. */
    public void report(ScheduledReporter reporter, @Nullable MetricFilter filter) {
        MetricFilter wanted = requireNonNullElse(filter, MetricFilter.ALL);
        reporter.report(
                metrics.getGauges(wanted),
                metrics.getCounters(wanted),
                metrics.getHistograms(wanted),
                metrics.getMeters(wanted),
                metrics.getTimers(wanted));
    }
}
