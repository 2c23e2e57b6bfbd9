package org.apache.storm.scheduler;

import io.gale.scheduler.placement.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who is in which slot. Refuses any change that would make the assignments invalid, so they always are valid. */
final class Occupancy {
    private final Map<String, SupervisorDetails> supervisors;
    private final Map<String, TopologyAssignment> byTopology = new LinkedHashMap<>();
    private final Map<WorkerSlot, TopologyAssignment> bySlot = new LinkedHashMap<>();
    private final Map<String, Resources> loadByNode = new HashMap<>(); // a cache

    Occupancy(Map<String, SupervisorDetails> supervisors) {
        this.supervisors = supervisors;
    }

    boolean exists(WorkerSlot slot) {
        SupervisorDetails supervisor = supervisors.get(slot.getNodeId());
        return supervisor != null && supervisor.getAllPorts().contains(slot.getPort());
    }

    void assign(WorkerSlot slot, TopologyDetails topology, Collection<ExecutorDetails> executors) {
        String refusal = "Cannot assign slot " + slot + " to " + topology.getId() + ": ";
        if (!exists(slot)) {
            throw new IllegalArgumentException(refusal + "no supervisor has such a slot");
        }
        TopologyAssignment occupant = bySlot.get(slot);
        if (occupant != null) {
            throw new IllegalStateException(refusal + occupant.getTopologyId() + " is in it; free it first");
        }
        if (executors.isEmpty()) {
            return;
        }
        TopologyAssignment assignment =
                byTopology.computeIfAbsent(topology.getId(), id -> new TopologyAssignment(topology));
        for (ExecutorDetails executor : executors) {
            if (!topology.hasExecInTopo(executor)) {
                throw new IllegalArgumentException(refusal + "it has no executor " + executor);
            }
            if (assignment.isExecutorAssigned(executor)) {
                throw new IllegalStateException(refusal + "executor " + executor + " has a slot; free that first");
            }
        }
        assignment.add(slot, executors);
        bySlot.put(slot, assignment);
        loadByNode.remove(slot.getNodeId());
    }

    void addAll(Occupancy other) {
        other.bySlot.forEach((slot, occupant) -> assign(slot, occupant.topology(), occupant.executorsIn(slot)));
    }

    void free(WorkerSlot slot) {
        TopologyAssignment occupant = bySlot.remove(slot);
        if (occupant != null) {
            occupant.remove(slot);
            loadByNode.remove(slot.getNodeId());
        }
    }

    void clear() {
        byTopology.clear();
        bySlot.clear();
        loadByNode.clear();
    }

    Set<WorkerSlot> usedSlots() {
        return bySlot.keySet();
    }

    @Nullable
    SchedulerAssignment of(String topologyId) {
        return byTopology.get(topologyId);
    }

    Map<String, SchedulerAssignment> assignments() {
        return new LinkedHashMap<>(byTopology);
    }

    /** What the workers on a node have asked for. */
    Resources load(String nodeId) {
        SupervisorDetails supervisor = supervisors.get(nodeId);
        return supervisor == null ? Resources.NONE : loadByNode.computeIfAbsent(nodeId, id -> addUp(supervisor));
    }

    private Resources addUp(SupervisorDetails supervisor) {
        Resources load = Resources.NONE;
        Map<TopologyDetails, List<ExecutorDetails>> residents = new LinkedHashMap<>();
        for (int port : supervisor.getAllPorts()) {
            WorkerSlot slot = new WorkerSlot(supervisor.getId(), port);
            TopologyAssignment occupant = bySlot.get(slot);
            if (occupant != null) {
                List<ExecutorDetails> executors = occupant.executorsIn(slot);
                load = load.plus(occupant.topology().requests().ofWorker(executors));
                residents
                        .computeIfAbsent(occupant.topology(), topology -> new ArrayList<>())
                        .addAll(executors);
            }
        }
        for (var resident : residents.entrySet()) {
            load = load.plus(resident.getKey().requests().sharedByNode(resident.getValue()));
        }
        return load;
    }
}
