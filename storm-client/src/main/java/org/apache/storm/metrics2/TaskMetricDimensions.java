package org.apache.storm.metrics2;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Says which task some metrics belong to. */
public class TaskMetricDimensions {
    private final Map<String, String> dimensions;

    TaskMetricDimensions(TopologyContext context, String host) {
        dimensions = Map.of(
                "topologyId", String.valueOf(context.getStormId()),
                "componentId", String.valueOf(context.getThisComponentId()),
                "taskid", String.valueOf(context.getThisTaskId()),
                "hostname", host,
                "port", String.valueOf(context.getThisWorkerPort()));
    }

    /** A new map of {@code topologyId}, {@code componentId}, {@code taskid}, {@code hostname} and {@code port}. */
    public Map<String, String> getDimensions() {
        return new HashMap<>(dimensions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskMetricDimensions that && dimensions.equals(that.dimensions);
    }

    @Override
    public int hashCode() {
        return dimensions.hashCode();
    }
}
