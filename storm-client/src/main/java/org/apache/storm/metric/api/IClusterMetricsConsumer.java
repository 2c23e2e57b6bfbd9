package org.apache.storm.metric.api;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Receives a cluster's figures from the Nimbus that leads. {@code storm.cluster.metrics.consumer.register} lists them. */
public interface IClusterMetricsConsumer {
    /** Called once, with the argument that the consumer was registered with. */
    void prepare(@Nullable Object registrationArgument);

    /** Takes the figures of the whole cluster. */
    void handleDataPoints(ClusterInfo clusterInfo, Collection<DataPoint> dataPoints);

    /** Takes the figures of one supervisor. */
    void handleDataPoints(SupervisorInfo supervisorInfo, Collection<DataPoint> dataPoints);

    /** Called when Nimbus stops in good order. */
    void cleanup();

    /** When a cluster's figures were taken. */
    class ClusterInfo {
        private final long timestamp;

        public ClusterInfo(long timestamp) {
            this.timestamp = timestamp;
        }

        /** In seconds since the epoch. */
        public long getTimestamp() {
            return timestamp;
        }
    }

    /** Whose figures these are, and when they were taken. */
    class SupervisorInfo {
        private final String host;
        private final String id;
        private final long timestamp;

        public SupervisorInfo(String srcSupervisorHost, String srcSupervisorId, long timestamp) {
            this.host = srcSupervisorHost;
            this.id = srcSupervisorId;
            this.timestamp = timestamp;
        }

        public String getSrcSupervisorHost() {
            return host;
        }

        public String getSrcSupervisorId() {
            return id;
        }

        /** In seconds since the epoch. */
        public long getTimestamp() {
            return timestamp;
        }
    }
}
