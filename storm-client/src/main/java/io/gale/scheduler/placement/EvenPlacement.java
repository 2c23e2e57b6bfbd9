package io.gale.scheduler.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** Places topologies by counting: {@link SlotPool} chooses their workers, and {@link Spread} fills them. */
public final class EvenPlacement {
    /** Older topologies are served first. */
    static final Comparator<TopologyDetails> SENIORITY =
            Comparator.comparingInt(TopologyDetails::getLaunchTime).thenComparing(TopologyDetails::getId);

    private final Cluster cluster;
    private final Topologies topologies;
    private final SlotPool pool;

    /** Slots that look free, but where a topology that is being placed anew still runs. Only it may have them. */
    private final Map<TopologyDetails, List<WorkerSlot>> reserved = new HashMap<>();

    /** Prepares to place the topologies on the slots that are free now. */
    public EvenPlacement(Cluster cluster, Topologies topologies) {
        this(cluster, topologies, cluster.getAvailableSlots());
    }

    EvenPlacement(Cluster cluster, Topologies topologies, Collection<WorkerSlot> free) {
        this.cluster = cluster;
        this.topologies = topologies;
        Set<WorkerSlot> open = new LinkedHashSet<>(free);
        for (TopologyDetails topology : cluster.getTopologies()) {
            boolean contends = topology.isRebalancing() || topologies.getById(topology.getId()) != null;
            if (contends && cluster.needsSchedulingRas(topology)) {
                List<WorkerSlot> fullestFirst = topology.runningWorkers().entrySet().stream()
                        .filter(worker -> open.contains(worker.getKey()))
                        .sorted(Comparator.comparingInt(
                                worker -> -worker.getValue().size()))
                        .map(Map.Entry::getKey)
                        .toList();
                fullestFirst.forEach(open::remove);
                reserved.put(topology, fullestFirst);
            }
        }
        pool = new SlotPool(cluster, open);
    }

    /** Puts the executors that have no slot in new workers. */
    public void complete() {
        topologies.getTopologies().stream()
                .filter(cluster::needsSchedulingRas)
                .sorted(SENIORITY)
                .forEachOrdered(topology -> spread(topology, slot -> false));
    }

    /** Evens out each topology that has executors without a slot, or can have more of the workers that it wants. */
    public void balance() {
        // A topology that cannot run at all needs a slot more than one that would only like another.
        Comparator<TopologyDetails> neediestFirst =
                Comparator.comparing(topology -> cluster.getAssignedNumWorkers(topology) > 0);
        List<TopologyDetails> queue = topologies.getTopologies().stream()
                .filter(cluster::needsScheduling)
                .sorted(neediestFirst.thenComparing(SENIORITY))
                .toList();
        for (TopologyDetails topology : queue) {
            boolean canGrow = !pool.isEmpty() && cluster.getAssignedNumWorkers(topology) < usefulWorkers(topology);
            if (canGrow || cluster.needsSchedulingRas(topology)) {
                spread(topology, slot -> !cluster.wasAssignedInThisRound(slot));
            }
        }
    }

    /** The workers that the topology wants and has executors for. */
    static int usefulWorkers(TopologyDetails topology) {
        return Math.min(topology.getNumWorkers(), topology.getExecutors().size());
    }

    /** Spreads the waiting executors, and those of the movable workers, over those workers and new ones. */
    private void spread(TopologyDetails topology, Predicate<WorkerSlot> movable) {
        Collection<WorkerSlot> held = cluster.getUsedSlotsByTopologyId(topology.getId());
        List<WorkerSlot> slots = new ArrayList<>(held.stream().filter(movable).toList());
        cluster.freeSlots(slots);
        Map<String, List<ExecutorDetails>> waiting = cluster.getNeedsSchedulingComponentToExecutors(topology);
        int executors = waiting.values().stream().mapToInt(List::size).sum();
        // At least one, even if the caller has used up topology.workers, or these executors would never run.
        int wanted = Math.min(executors, Math.max(1, topology.getNumWorkers() - (held.size() - slots.size())));

        slots.addAll(pool.take(wanted - slots.size(), held, reserved.getOrDefault(topology, List.of())));
        if (slots.isEmpty()) {
            return;
        }

        Map<WorkerSlot, List<ExecutorDetails>> running = topology.runningWorkers();
        Map<ExecutorDetails, Integer> runsIn = new HashMap<>();
        for (int index = 0; index < slots.size(); index++) {
            for (ExecutorDetails executor : running.getOrDefault(slots.get(index), List.of())) {
                runsIn.put(executor, index);
            }
        }
        List<List<ExecutorDetails>> workers = Spread.over(slots.size(), waiting.values(), runsIn);
        for (int index = 0; index < slots.size(); index++) {
            cluster.assign(slots.get(index), topology.getId(), workers.get(index));
        }
    }
}
