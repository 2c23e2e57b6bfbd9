package org.apache.storm.scheduler;

import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cluster during one round of scheduling. Changes show at once, and take effect when the scheduler returns. */
public class Cluster implements ISchedulingState {
    private final Map<String, SupervisorDetails> supervisors;
    private final Topologies topologies;
    private final Map<String, Object> conf;
    private final Occupancy occupancy;
    private final Set<WorkerSlot> assignedInRound = new HashSet<>();
    private final Map<String, String> statuses = new HashMap<>();
    private Set<String> blacklistedHosts = new HashSet<>();
    private List<String> greyListedSupervisors = new ArrayList<>();
    private Map<String, List<String>> racks = new HashMap<>();
    private boolean packedByResources;

    /**
     * Gale only. A cluster in which each topology is assigned where it runs, unless it is being rebalanced: that one
     * starts with nothing, as on Storm.
     */
    public Cluster(Map<String, SupervisorDetails> supervisors, Topologies topologies, Map<String, Object> conf) {
        this.supervisors = new LinkedHashMap<>(supervisors);
        this.topologies = topologies;
        this.conf = conf;
        this.occupancy = new Occupancy(this.supervisors);
        Set<String> hosts = new LinkedHashSet<>();
        supervisors.values().forEach(supervisor -> hosts.add(supervisor.getHost()));
        racks.put("/default-rack", new ArrayList<>(hosts));
        for (TopologyDetails topology : topologies) {
            if (!topology.isRebalancing()) {
                topology.runningWorkers().forEach((slot, executors) -> {
                    if (occupancy.exists(slot) && !occupancy.usedSlots().contains(slot)) {
                        occupancy.assign(slot, topology, executors);
                    }
                });
            }
        }
    }

    /** A copy to try things on; see {@link #updateFrom}. */
    public Cluster(Cluster source) {
        this(source, source.topologies);
    }

    /** A copy that schedules the given topologies. The workers of others stay in their slots. */
    public Cluster(Cluster source, Topologies topologies) {
        supervisors = source.supervisors;
        this.topologies = topologies;
        conf = source.conf;
        occupancy = new Occupancy(supervisors);
        occupancy.addAll(source.occupancy);
        assignedInRound.addAll(source.assignedInRound);
        statuses.putAll(source.statuses);
        blacklistedHosts.addAll(source.blacklistedHosts);
        greyListedSupervisors.addAll(source.greyListedSupervisors);
        racks.putAll(source.racks);
        packedByResources = source.packedByResources;
    }

    /** The heap in MB of a worker that is not sized by its executors' requests. */
    public static double getAssignedMemoryForSlot(Map<String, Object> topologyConf) {
        return new Settings(topologyConf).decimal("worker.heap.memory.mb", 768);
    }

    /**
     * Puts a worker with these executors in a free slot.
     *
     * @throws IllegalArgumentException if there is no such slot, topology or executor
     * @throws IllegalStateException if the slot is taken, or an executor already has one
     */
    public void assign(WorkerSlot slot, String topologyId, Collection<ExecutorDetails> executors) {
        assertValidTopologyForModification(topologyId);
        TopologyDetails topology = topologies.getById(topologyId);
        if (topology == null) {
            throw new IllegalArgumentException("Cannot assign slot " + slot + ": there is no topology " + topologyId);
        }
        occupancy.assign(slot, topology, executors);
        assignedInRound.add(slot);
    }

    /** Assigns each worker of the assignment, leaving out those that are refused if {@code skipRefused}. */
    public void assign(SchedulerAssignment assignment, boolean skipRefused) {
        assignment.getSlotToExecutors().forEach((slot, executors) -> {
            try {
                assign(slot, assignment.getTopologyId(), executors);
            } catch (IllegalArgumentException | IllegalStateException e) {
                if (!skipRefused) {
                    throw e;
                }
            }
        });
    }

    /** Replaces all assignments. */
    public void setAssignments(Map<String, ? extends SchedulerAssignment> assignments, boolean skipRefused) {
        occupancy.clear();
        assignments.values().forEach(assignment -> assign(assignment, skipRefused));
    }

    /** Takes over the assignments and statuses of a copy. */
    public void updateFrom(Cluster other) {
        if (other.occupancy != occupancy) {
            occupancy.clear();
            occupancy.addAll(other.occupancy);
            assignedInRound.addAll(other.assignedInRound);
            setStatusMap(other.statuses);
            packedByResources = other.packedByResources;
        }
    }

    /** Empties the slot, whichever topology is in it. */
    public void freeSlot(WorkerSlot slot) {
        occupancy.free(slot);
    }

    public void freeSlots(@Nullable Collection<WorkerSlot> slots) {
        if (slots != null) {
            slots.forEach(this::freeSlot);
        }
    }

    /** Frees all of a topology's slots. */
    public void unassign(String topologyId) {
        assertValidTopologyForModification(topologyId);
        freeSlots(getUsedSlotsByTopologyId(topologyId));
    }

    /** Lets a subclass refuse changes to a topology, by throwing. This class allows all. */
    protected void assertValidTopologyForModification(String topologyId) {}

    /** Gale only. Whether the slot's worker was put there in this round, as opposed to found there. */
    public boolean wasAssignedInThisRound(WorkerSlot slot) {
        return assignedInRound.contains(slot);
    }

    /** Gale only. Has each worker's heap follow from its executors' requests, and not {@code worker.heap.memory.mb}. */
    public void setPackedByResources() {
        packedByResources = true;
    }

    /** Gale only. See {@link #setPackedByResources}. */
    public boolean isPackedByResources() {
        return packedByResources;
    }

    /** Sets the text that {@code storm list} shows for the topology. */
    public void setStatus(String topologyId, String status) {
        statuses.put(topologyId, status);
    }

    public void setStatus(TopologyDetails topology, String status) {
        setStatus(topology.getId(), status);
    }

    public void setStatusIfAbsent(String topologyId, String status) {
        statuses.putIfAbsent(topologyId, status);
    }

    public void setStatusMap(Map<String, String> replacements) {
        Map<String, String> copy = new HashMap<>(replacements);
        statuses.clear();
        statuses.putAll(copy);
    }

    public @Nullable String getStatus(String topologyId) {
        return statuses.get(topologyId);
    }

    /** Hides the host's free slots for the rest of this round. Its workers stay. */
    public void blacklistHost(String host) {
        blacklistedHosts.add(host);
    }

    public void setBlacklistedHosts(Set<String> hosts) {
        blacklistedHosts = new HashSet<>(hosts);
    }

    /** The supervisors that a scheduler has marked as a last resort. The built-in schedulers mark and avoid none. */
    public List<String> getGreyListedSupervisors() {
        return greyListedSupervisors;
    }

    public void setGreyListedSupervisors(Set<String> supervisorIds) {
        greyListedSupervisors = new ArrayList<>(supervisorIds);
    }

    public void setNetworkTopography(Map<String, List<String>> hostsByRack) {
        racks = new HashMap<>(hostsByRack);
    }

    /** The value of {@code storm.worker.min.cpu.pcore.percent}. */
    public double getMinWorkerCpu() {
        return new Settings(conf).decimal("storm.worker.min.cpu.pcore.percent", 0);
    }

    @Override
    public Map<String, Object> getConf() {
        return conf;
    }

    @Override
    public Topologies getTopologies() {
        return topologies;
    }

    @Override
    public Map<String, SupervisorDetails> getSupervisors() {
        return new LinkedHashMap<>(supervisors);
    }

    @Override
    public @Nullable SupervisorDetails getSupervisorById(String nodeId) {
        return supervisors.get(nodeId);
    }

    @Override
    public Map<String, SchedulerAssignment> getAssignments() {
        return occupancy.assignments();
    }

    @Override
    public @Nullable SchedulerAssignment getAssignmentById(String topologyId) {
        return occupancy.of(topologyId);
    }

    @Override
    public Collection<WorkerSlot> getUsedSlots() {
        return new LinkedHashSet<>(occupancy.usedSlots());
    }

    @Override
    public boolean isSlotOccupied(WorkerSlot slot) {
        return occupancy.usedSlots().contains(slot);
    }

    @Override
    public Set<String> getBlacklistedHosts() {
        return blacklistedHosts;
    }

    @Override
    public boolean isBlacklistedHost(@Nullable String host) {
        return blacklistedHosts.contains(host);
    }

    @Override
    public Map<String, List<String>> getNetworkTopography() {
        return racks;
    }

    @Override
    public Map<String, String> getStatusMap() {
        return statuses;
    }

    @Override
    public double getScheduledMemoryForNode(String nodeId) {
        return occupancy.load(nodeId).memoryMb();
    }

    @Override
    public double getScheduledCpuForNode(String nodeId) {
        return occupancy.load(nodeId).cpu();
    }
}
