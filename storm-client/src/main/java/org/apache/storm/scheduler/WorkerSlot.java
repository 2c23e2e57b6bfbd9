package org.apache.storm.scheduler;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place for one worker: a supervisor's id and one of its ports. */
public class WorkerSlot {
    private final String nodeId;
    private final int port;

    public WorkerSlot(String nodeId, Number port) {
        this.nodeId = Objects.requireNonNull(nodeId, "nodeId");
        this.port = port.intValue();
    }

    public String getNodeId() {
        return nodeId;
    }

    public int getPort() {
        return port;
    }

    /** The text {@code node:port}. */
    public String getId() {
        return nodeId + ":" + port;
    }

    /** The supervisor's id and the port. */
    public List<Object> toList() {
        return List.of(nodeId, (long) port);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkerSlot that && port == that.port && nodeId.equals(that.nodeId);
    }

    @Override
    public int hashCode() {
        return nodeId.hashCode() + 13 * port;
    }

    @Override
    public String toString() {
        return getId();
    }
}
