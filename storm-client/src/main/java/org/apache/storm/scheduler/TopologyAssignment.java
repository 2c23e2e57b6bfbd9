package org.apache.storm.scheduler;

import io.gale.scheduler.placement.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.WorkerResources;

/** One topology's part of a {@link Cluster}, which alone changes it. */
final class TopologyAssignment implements SchedulerAssignment {
    private final TopologyDetails topology;
    private final Map<WorkerSlot, List<ExecutorDetails>> workers = new LinkedHashMap<>();
    private final Map<ExecutorDetails, WorkerSlot> slots = new HashMap<>();

    TopologyAssignment(TopologyDetails topology) {
        this.topology = topology;
    }

    TopologyDetails topology() {
        return topology;
    }

    List<ExecutorDetails> executorsIn(WorkerSlot slot) {
        return workers.getOrDefault(slot, List.of());
    }

    void add(WorkerSlot slot, Collection<ExecutorDetails> executors) {
        workers.put(slot, List.copyOf(new LinkedHashSet<>(executors)));
        executors.forEach(executor -> slots.put(executor, slot));
    }

    void remove(WorkerSlot slot) {
        executorsIn(slot).forEach(slots::remove);
        workers.remove(slot);
    }

    @Override
    public String getTopologyId() {
        return topology.getId();
    }

    @Override
    public boolean isSlotOccupied(WorkerSlot slot) {
        return workers.containsKey(slot);
    }

    @Override
    public boolean isExecutorAssigned(ExecutorDetails executor) {
        return slots.containsKey(executor);
    }

    @Override
    public Map<ExecutorDetails, WorkerSlot> getExecutorToSlot() {
        return new HashMap<>(slots);
    }

    @Override
    public Map<WorkerSlot, Collection<ExecutorDetails>> getSlotToExecutors() {
        Map<WorkerSlot, Collection<ExecutorDetails>> copy = new LinkedHashMap<>();
        workers.forEach((slot, executors) -> copy.put(slot, new ArrayList<>(executors)));
        return copy;
    }

    @Override
    public Set<ExecutorDetails> getExecutors() {
        return new HashSet<>(slots.keySet());
    }

    @Override
    public Set<WorkerSlot> getSlots() {
        return new LinkedHashSet<>(workers.keySet());
    }

    @Override
    public Map<WorkerSlot, WorkerResources> getScheduledResources() {
        Map<WorkerSlot, WorkerResources> bySlot = new LinkedHashMap<>();
        workers.forEach((slot, executors) -> {
            Resources all = topology.requests().ofWorker(executors);
            Resources shared = topology.requests().sharedByWorker(executors);
            WorkerResources worker = new WorkerResources();
            worker.set_mem_on_heap(all.onHeapMb());
            worker.set_mem_off_heap(all.offHeapMb());
            worker.set_cpu(all.cpu());
            worker.set_shared_mem_on_heap(shared.onHeapMb());
            worker.set_shared_mem_off_heap(shared.offHeapMb());
            worker.set_resources(byName(all));
            worker.set_shared_resources(byName(shared));
            bySlot.put(slot, worker);
        });
        return bySlot;
    }

    private static Map<String, Double> byName(Resources amounts) {
        return Map.of(
                "onheap.memory.mb",
                amounts.onHeapMb(),
                "offheap.memory.mb",
                amounts.offHeapMb(),
                "cpu.pcore.percent",
                amounts.cpu());
    }

    @Override
    public Map<String, Double> getNodeIdToTotalSharedOffHeapNodeMemory() {
        Map<String, List<ExecutorDetails>> byNode = new HashMap<>();
        workers.forEach((slot, executors) -> byNode.computeIfAbsent(slot.getNodeId(), node -> new ArrayList<>())
                .addAll(executors));
        Map<String, Double> shared = new HashMap<>();
        byNode.forEach((node, executors) ->
                shared.put(node, topology.requests().sharedByNode(executors).offHeapMb()));
        return shared;
    }

    @Override
    public String toString() {
        return getTopologyId() + " " + workers;
    }
}
