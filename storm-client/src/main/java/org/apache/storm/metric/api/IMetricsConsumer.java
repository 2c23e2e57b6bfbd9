package org.apache.storm.metric.api;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Receives the values of a topology's metrics, bucket by bucket. */
public interface IMetricsConsumer {
    /** Called once, with the argument that the consumer was registered with. */
    void prepare(
            Map<String, Object> topoConf,
            @Nullable Object registrationArgument,
            TopologyContext context,
            IErrorReporter errorReporter);

    /** Takes one task's values for one bucket. */
    void handleDataPoints(TaskInfo taskInfo, Collection<DataPoint> dataPoints);

    /** Called when the consumer stops in good order. */
    void cleanup();

    /** The task and the bucket that values come from. */
    class TaskInfo {
        public @Nullable String srcWorkerHost;
        public int srcWorkerPort;
        public @Nullable String srcComponentId;
        public int srcTaskId;
        public long timestamp;
        public int updateIntervalSecs;

        public TaskInfo() {}

        public TaskInfo(
                String srcWorkerHost,
                int srcWorkerPort,
                String srcComponentId,
                int srcTaskId,
                long timestamp,
                int updateIntervalSecs) {
            this.srcWorkerHost = srcWorkerHost;
            this.srcWorkerPort = srcWorkerPort;
            this.srcComponentId = srcComponentId;
            this.srcTaskId = srcTaskId;
            this.timestamp = timestamp;
            this.updateIntervalSecs = updateIntervalSecs;
        }

        @Override
        public String toString() {
            return "TASK_INFO: { host: " + srcWorkerHost + ":" + srcWorkerPort + " comp: " + srcComponentId + "["
                    + srcTaskId + "]}";
        }
    }

    /** One metric's value. */
    class DataPoint {
        public @Nullable String name;
        public @Nullable Object value;
        public @Nullable Map<String, String> dimensions;

        public DataPoint() {}

        public DataPoint(String name, Object value) {
            this(name, value, Collections.emptyMap());
        }

        public DataPoint(String name, Object value, Map<String, String> dimensions) {
            this.name = name;
            this.value = value;
            this.dimensions = dimensions;
        }

        @Override
        public String toString() {
            return "[" + name + "=" + value + "]";
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof DataPoint that
                    && Objects.equals(name, that.name)
                    && Objects.deepEquals(value, that.value)
                    && Objects.equals(dimensions, that.dimensions);
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(new Object[] {name, value, dimensions});
        }
    }
}
