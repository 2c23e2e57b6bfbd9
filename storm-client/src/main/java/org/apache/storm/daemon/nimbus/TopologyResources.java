package org.apache.storm.daemon.nimbus;

import java.util.Collection;
import java.util.List;
import org.apache.storm.generated.WorkerResources;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.TopologyDetails;
import org.jspecify.annotations.Nullable;

/** What a topology asks for in all, and what it has been assigned. Memory is in MB, and CPU is 100 for each core. */
public final class TopologyResources {
    private final TopologyDetails topology;
    private final Collection<WorkerResources> workers;
    private final double sharedOnNodes;

    /** Adds up the assignment as it is now. */
    public TopologyResources(TopologyDetails topology, @Nullable SchedulerAssignment assignment) {
        this.topology = topology;
        this.workers = assignment == null
                ? List.of()
                : assignment.getScheduledResources().values();
        this.sharedOnNodes = assignment == null
                ? 0
                : assignment.getNodeIdToTotalSharedOffHeapNodeMemory().values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
    }

    public double getRequestedMemOnHeap() {
        return topology.getTotalRequestedMemOnHeap();
    }

    public double getRequestedMemOffHeap() {
        return topology.getTotalRequestedMemOffHeap();
    }

    public double getRequestedCpu() {
        return topology.getTotalRequestedCpu();
    }

    public double getAssignedMemOnHeap() {
        return workers.stream().mapToDouble(WorkerResources::get_mem_on_heap).sum();
    }

    public double getAssignedMemOffHeap() {
        return workers.stream().mapToDouble(WorkerResources::get_mem_off_heap).sum() + sharedOnNodes;
    }

    public double getAssignedCpu() {
        return workers.stream().mapToDouble(WorkerResources::get_cpu).sum();
    }
}
