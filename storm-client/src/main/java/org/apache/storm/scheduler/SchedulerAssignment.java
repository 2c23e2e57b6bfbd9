package org.apache.storm.scheduler;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.WorkerResources;

/** Where one topology's executors run. The collections are copies; {@link Cluster} makes the changes. */
public interface SchedulerAssignment {
    String getTopologyId();

    /** Whether this topology has a worker in the slot. */
    boolean isSlotOccupied(WorkerSlot slot);

    boolean isExecutorAssigned(ExecutorDetails executor);

    Map<ExecutorDetails, WorkerSlot> getExecutorToSlot();

    Map<WorkerSlot, Collection<ExecutorDetails>> getSlotToExecutors();

    /** The executors that have a slot. */
    Set<ExecutorDetails> getExecutors();

    Set<WorkerSlot> getSlots();

    /** What the executors of each worker ask for. */
    Map<WorkerSlot, WorkerResources> getScheduledResources();

    /** By supervisor id, the off-heap MB that the topology's workers on that node share. */
    Map<String, Double> getNodeIdToTotalSharedOffHeapNodeMemory();
}
