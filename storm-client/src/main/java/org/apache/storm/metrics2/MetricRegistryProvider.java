package org.apache.storm.metrics2;

import com.codahale.metrics.MetricRegistry;
import java.util.Map;

/** A worker's Dropwizard metrics, for a reporter: under long names, or under short ones with dimensions. */
public interface MetricRegistryProvider {
    /** All metrics, by their long names. */
    MetricRegistry getRegistry();

    /** Each task's metrics, by the names that they were registered with. */
    Map<TaskMetricDimensions, TaskMetricRepo> getTaskMetrics();
}
