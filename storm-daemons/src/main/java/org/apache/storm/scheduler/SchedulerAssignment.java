package org.apache.storm.scheduler;

import java.util.Collection;
import java.util.Map;
import java.util.Set;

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

    /** By supervisor id, the off-heap MB that the topology's workers on that node share. */
    Map<String, Double> getNodeIdToTotalSharedOffHeapNodeMemory();
}
