package io.gale.cluster;

import io.gale.topology.TaskRange;
import java.util.List;

/**
 * A worker's slot, and what it runs there.
 *
 * @param heapMb what a scheduler reserved for it, or 0
 * @param executors ascending
 */
public record AssignedWorker(String supervisorId, String host, int port, int heapMb, List<TaskRange> executors) {
    /** Returns whether this is the worker in that slot. */
    public boolean isAt(String supervisor, int slotPort) {
        return port == slotPort && supervisorId.equals(supervisor);
    }

    /** Returns {@code host:port}. */
    public String address() {
        return host + ":" + port;
    }
}
