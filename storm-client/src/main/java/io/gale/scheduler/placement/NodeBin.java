package io.gale.scheduler.placement;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** The room left on one node, and the workers that one topology would put there. The cluster is not touched. */
final class NodeBin {
    /** Requests such as 0.1 do not add up exactly. */
    static final double ROUNDING = 1e-6;

    private final TopologyDetails topology;
    private final Requests requests;
    private final List<WorkerSlot> freeSlots;
    private final List<Worker> workers = new ArrayList<>();
    private final Set<SharedMemory> nodeRegions = new HashSet<>();
    private boolean hostsTopology;
    private double freeMemoryMb;
    private double freeCpu;

    private final class Worker {
        final WorkerSlot slot;
        final List<ExecutorDetails> executors = new ArrayList<>();
        final Set<SharedMemory> regions = new HashSet<>();
        double freeHeapMb;

        Worker(WorkerSlot slot) {
            this.slot = slot;
            this.freeHeapMb = topology.heapLimitMb(slot);
        }
    }

    NodeBin(Cluster cluster, SupervisorDetails node, TopologyDetails topology, List<WorkerSlot> freeSlots) {
        this.requests = topology.requests();
        this.topology = topology;
        this.freeSlots = freeSlots;
        this.freeMemoryMb = node.getTotalMemory() - cluster.getScheduledMemoryForNode(node.getId());
        this.freeCpu = node.getTotalCpu() - cluster.getScheduledCpuForNode(node.getId());
    }

    /** Notes a worker of the topology that is assigned here, and so is counted already. */
    void noteAssigned(List<ExecutorDetails> executors) {
        hostsTopology = true;
        nodeRegions.addAll(requests.regions(executors));
    }

    /** Leaves in a running worker those of its executors that fit. Returns them. */
    List<ExecutorDetails> keep(WorkerSlot slot, List<ExecutorDetails> executors) {
        Worker worker = new Worker(slot);
        if (freeSlots.contains(slot)) {
            executors.forEach(executor -> add(worker, executor));
        }
        return worker.executors;
    }

    /** Puts the executor in the first worker with room for it, or in a new one. Returns whether it fits. */
    boolean add(ExecutorDetails executor) {
        for (Worker worker : workers) {
            if (add(worker, executor)) {
                return true;
            }
        }
        for (WorkerSlot slot : freeSlots) {
            if (add(new Worker(slot), executor)) {
                return true;
            }
        }
        return false;
    }

    private boolean add(Worker worker, ExecutorDetails executor) {
        Set<SharedMemory> regions = requests.regionsOf(executor);
        Resources need = requests.of(executor);
        for (SharedMemory region : regions) {
            need = worker.regions.contains(region) ? need : need.plus(Requests.inWorker(region));
            need = nodeRegions.contains(region) ? need : need.plus(Requests.onNode(region));
        }
        if (need.onHeapMb() > worker.freeHeapMb + ROUNDING
                || need.memoryMb() > freeMemoryMb + ROUNDING
                || need.cpu() > freeCpu + ROUNDING) {
            return false;
        }
        if (worker.executors.isEmpty()) {
            freeSlots.remove(worker.slot);
            workers.add(worker);
        }
        worker.executors.add(executor);
        worker.regions.addAll(regions);
        worker.freeHeapMb -= need.onHeapMb();
        nodeRegions.addAll(regions);
        freeMemoryMb -= need.memoryMb();
        freeCpu -= need.cpu();
        hostsTopology = true;
        return true;
    }

    boolean hostsTopology() {
        return hostsTopology;
    }

    /** The part of the need that there is room for here, going by the scarcest resource. May exceed 1. */
    double roomFor(Resources need) {
        double byHeap = freeSlots.size() * requests.maxHeapMb() / Math.max(ROUNDING, need.onHeapMb());
        double byMemory = freeMemoryMb / Math.max(ROUNDING, need.memoryMb());
        return Math.min(byHeap, Math.min(byMemory, freeCpu / Math.max(ROUNDING, need.cpu())));
    }

    Map<WorkerSlot, List<ExecutorDetails>> workers() {
        Map<WorkerSlot, List<ExecutorDetails>> bySlot = new LinkedHashMap<>();
        workers.forEach(worker -> bySlot.put(worker.slot, worker.executors));
        return bySlot;
    }
}
