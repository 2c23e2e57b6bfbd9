package io.gale.scheduler.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** One try at fitting all of a topology's waiting executors into the room that is left, by first fit. */
final class Packing {
    private final TopologyDetails topology;
    private final Map<String, NodeBin> bins = new LinkedHashMap<>();
    private final Set<ExecutorDetails> waiting;

    private Packing(Cluster cluster, TopologyDetails topology) {
        this.topology = topology;
        this.waiting = new LinkedHashSet<>(cluster.getUnassignedExecutors(topology));
        Set<WorkerSlot> running = topology.runningWorkers().keySet();
        for (SupervisorDetails node : cluster.getSupervisors().values()) {
            List<WorkerSlot> free = cluster.getAvailableSlots(node);
            // A new worker gets the heap that it needs; one that runs already is bound to what it has.
            free.sort(Comparator.comparing(running::contains));
            if (!free.isEmpty()) {
                bins.put(node.getId(), new NodeBin(cluster, node, topology, free));
            }
        }
        SchedulerAssignment assignment = cluster.getAssignmentById(topology.getId());
        if (assignment != null) {
            assignment
                    .getSlotToExecutors()
                    .forEach((slot, executors) ->
                            binOf(slot).ifPresent(bin -> bin.noteAssigned(List.copyOf(executors))));
        }
    }

    /** The workers to add, if all fit. It gives up on running workers, then on locality, only if it has to. */
    static Optional<Map<WorkerSlot, List<ExecutorDetails>>> find(Cluster cluster, TopologyDetails topology) {
        return new Packing(cluster, topology)
                .keepRunningWorkers()
                .fill(PackingOrder::neighboursTogether)
                .or(() -> new Packing(cluster, topology).keepRunningWorkers().fill(PackingOrder::largestFirst))
                .or(() -> new Packing(cluster, topology).fill(PackingOrder::neighboursTogether))
                .or(() -> new Packing(cluster, topology).fill(PackingOrder::largestFirst));
    }

    private Packing keepRunningWorkers() {
        topology.runningWorkers()
                .forEach((slot, executors) -> binOf(slot).ifPresent(bin -> {
                    List<ExecutorDetails> unassigned =
                            executors.stream().filter(waiting::contains).toList();
                    bin.keep(slot, unassigned).forEach(waiting::remove);
                }));
        return this;
    }

    private Optional<Map<WorkerSlot, List<ExecutorDetails>>> fill(
            BiFunction<TopologyDetails, Collection<ExecutorDetails>, List<ExecutorDetails>> order) {
        Resources need = topology.requests().unshared(waiting);
        List<NodeBin> ranked = new ArrayList<>(bins.values());
        ranked.sort(Comparator.comparing(NodeBin::hostsTopology)
                .thenComparingDouble(bin -> bin.roomFor(need))
                .reversed());
        // Bins only fill up, so one that refused an executor need not be offered the next of that component.
        Map<String, Integer> firstOpenBin = new HashMap<>();
        for (ExecutorDetails executor : order.apply(topology, waiting)) {
            String component = topology.getComponentFromExecutor(executor);
            int index = firstOpenBin.getOrDefault(component, 0);
            while (index < ranked.size() && !ranked.get(index).add(executor)) {
                index++;
            }
            if (index == ranked.size()) {
                return Optional.empty();
            }
            firstOpenBin.put(component, index);
        }
        Map<WorkerSlot, List<ExecutorDetails>> workers = new LinkedHashMap<>();
        ranked.stream().filter(NodeBin::hostsTopology).forEach(bin -> workers.putAll(bin.workers()));
        return Optional.of(workers);
    }

    private Optional<NodeBin> binOf(WorkerSlot slot) {
        return Optional.ofNullable(bins.get(slot.getNodeId()));
    }
}
