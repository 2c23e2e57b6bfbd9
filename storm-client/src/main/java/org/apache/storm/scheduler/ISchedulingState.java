package org.apache.storm.scheduler;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.storm.daemon.nimbus.TopologyResources;
import org.apache.storm.generated.WorkerResources;
import org.jspecify.annotations.Nullable;

/** What a scheduler can ask about the cluster. Answers are computed when asked and may be changed freely. */
public interface ISchedulingState {
    /** Nimbus's configuration. */
    Map<String, Object> getConf();

    Topologies getTopologies();

    /** The living supervisors, by id. */
    Map<String, SupervisorDetails> getSupervisors();

    @Nullable
    SupervisorDetails getSupervisorById(String nodeId);

    /** The assignments by topology id. A topology that never had a slot has none. */
    Map<String, SchedulerAssignment> getAssignments();

    @Nullable
    SchedulerAssignment getAssignmentById(String topologyId);

    Collection<WorkerSlot> getUsedSlots();

    boolean isSlotOccupied(WorkerSlot slot);

    /** The hosts that offer no slots for the rest of this round. */
    Set<String> getBlacklistedHosts();

    boolean isBlacklistedHost(@Nullable String host);

    /** The hosts of each rack. */
    Map<String, List<String>> getNetworkTopography();

    /** The texts set in this round, by topology id. */
    Map<String, String> getStatusMap();

    /** The MB that the workers on a node have asked for. */
    double getScheduledMemoryForNode(String nodeId);

    /** The CPU that the workers on a node have asked for, 100 for each core. */
    double getScheduledCpuForNode(String nodeId);

    default List<TopologyDetails> needsSchedulingTopologies() {
        return list(getTopologies().getTopologies().stream().filter(this::needsScheduling));
    }

    /** Whether an executor has no slot, or the topology has fewer workers than it wants. */
    default boolean needsScheduling(TopologyDetails topology) {
        return getAssignedNumWorkers(topology) < topology.getNumWorkers() || needsSchedulingRas(topology);
    }

    /** Whether an executor has no slot. */
    default boolean needsSchedulingRas(TopologyDetails topology) {
        return !getUnassignedExecutors(topology).isEmpty();
    }

    /** The executors without a slot, in the order of their tasks. */
    default Collection<ExecutorDetails> getUnassignedExecutors(TopologyDetails topology) {
        SchedulerAssignment assignment = getAssignmentById(topology.getId());
        return list(topology.getExecutors().stream()
                .filter(executor -> assignment == null || !assignment.isExecutorAssigned(executor)));
    }

    /** The executors without a slot, with their components. */
    default Map<ExecutorDetails, String> getNeedsSchedulingExecutorToComponents(TopologyDetails topology) {
        return topology.selectExecutorToComponent(getUnassignedExecutors(topology));
    }

    /** The executors without a slot, by component. A component that has none is absent. */
    default Map<String, List<ExecutorDetails>> getNeedsSchedulingComponentToExecutors(TopologyDetails topology) {
        Map<ExecutorDetails, String> waiting = getNeedsSchedulingExecutorToComponents(topology);
        return waiting.keySet().stream()
                .collect(groupingBy(waiting::get, LinkedHashMap::new, toCollection(ArrayList::new)));
    }

    default Collection<WorkerSlot> getUsedSlotsByTopologyId(String topologyId) {
        SchedulerAssignment assignment = getAssignmentById(topologyId);
        return assignment == null ? new HashSet<>() : assignment.getSlots();
    }

    default int getAssignedNumWorkers(TopologyDetails topology) {
        return getUsedSlotsByTopologyId(topology.getId()).size();
    }

    default @Nullable String getHost(String supervisorId) {
        SupervisorDetails supervisor = getSupervisorById(supervisorId);
        return supervisor == null ? null : supervisor.getHost();
    }

    default List<SupervisorDetails> getSupervisorsByHost(String host) {
        return list(getSupervisors().values().stream().filter(supervisor -> host.equals(supervisor.getHost())));
    }

    /** Whether the supervisor's host is blacklisted. */
    default boolean isBlackListed(String supervisorId) {
        return isBlacklistedHost(getHost(supervisorId));
    }

    default Set<Integer> getUsedPorts(SupervisorDetails supervisor) {
        Set<Integer> ports = new TreeSet<>(supervisor.getAllPorts());
        ports.removeIf(port -> !isSlotOccupied(new WorkerSlot(supervisor.getId(), port)));
        return ports;
    }

    /** The supervisor's ports, free or not; none if it is blacklisted. */
    default Set<Integer> getAssignablePorts(SupervisorDetails supervisor) {
        return isBlackListed(supervisor.getId()) ? new TreeSet<>() : new TreeSet<>(supervisor.getAllPorts());
    }

    /** The supervisor's free ports; none if it is blacklisted. */
    default Set<Integer> getAvailablePorts(SupervisorDetails supervisor) {
        Set<Integer> ports = getAssignablePorts(supervisor);
        ports.removeIf(port -> isSlotOccupied(new WorkerSlot(supervisor.getId(), port)));
        return ports;
    }

    default List<WorkerSlot> getAssignableSlots(SupervisorDetails supervisor) {
        List<WorkerSlot> slots = new ArrayList<>();
        if (!isBlackListed(supervisor.getId())) {
            supervisor.getAllPorts().forEach(port -> slots.add(new WorkerSlot(supervisor.getId(), port)));
        }
        return slots;
    }

    default List<WorkerSlot> getAssignableSlots() {
        return list(getSupervisors().values().stream().flatMap(supervisor -> getAssignableSlots(supervisor).stream()));
    }

    default List<WorkerSlot> getAvailableSlots(SupervisorDetails supervisor) {
        List<WorkerSlot> slots = getAssignableSlots(supervisor);
        slots.removeIf(this::isSlotOccupied);
        return slots;
    }

    default List<WorkerSlot> getAvailableSlots() {
        return list(getAssignableSlots().stream().filter(slot -> !isSlotOccupied(slot)));
    }

    /** The free slots, but for those of the given supervisors. */
    default List<WorkerSlot> getNonBlacklistedAvailableSlots(List<String> excludedSupervisorIds) {
        return list(getAvailableSlots().stream().filter(slot -> !excludedSupervisorIds.contains(slot.getNodeId())));
    }

    default double getClusterTotalCpuResource() {
        return getSupervisors().values().stream()
                .mapToDouble(SupervisorDetails::getTotalCpu)
                .sum();
    }

    default double getClusterTotalMemoryResource() {
        return getSupervisors().values().stream()
                .mapToDouble(SupervisorDetails::getTotalMemory)
                .sum();
    }

    default Map<String, Double> getClusterTotalGenericResources() {
        Map<String, Double> total = new HashMap<>();
        for (SupervisorDetails supervisor : getSupervisors().values()) {
            supervisor.getTotalGenericResources().forEach((name, amount) -> total.merge(name, amount, Double::sum));
        }
        return total;
    }

    /** By supervisor id. */
    default Map<String, SupervisorResources> getSupervisorsResourcesMap() {
        Map<String, SupervisorResources> resources = new HashMap<>();
        getSupervisors()
                .forEach((id, supervisor) -> resources.put(
                        id,
                        new SupervisorResources(
                                supervisor.getTotalMemory(),
                                supervisor.getTotalCpu(),
                                supervisor.getTotalGenericResources(),
                                getScheduledMemoryForNode(id),
                                getScheduledCpuForNode(id),
                                Map.of())));
        return resources;
    }

    /** By topology id. */
    default Map<String, TopologyResources> getTopologyResourcesMap() {
        Map<String, TopologyResources> resources = new HashMap<>();
        for (TopologyDetails topology : getTopologies()) {
            resources.put(topology.getId(), new TopologyResources(topology, getAssignmentById(topology.getId())));
        }
        return resources;
    }

    /** By topology id, for those that have an assignment. */
    default Map<String, Map<WorkerSlot, WorkerResources>> getWorkerResourcesMap() {
        Map<String, Map<WorkerSlot, WorkerResources>> resources = new HashMap<>();
        getAssignments().forEach((id, assignment) -> resources.put(id, assignment.getScheduledResources()));
        return resources;
    }

    /** What the worker in the slot asks for, or null if the slot is free. */
    default @Nullable WorkerResources getWorkerResources(WorkerSlot slot) {
        return getAssignments().values().stream()
                .filter(assignment -> assignment.isSlotOccupied(slot))
                .findAny()
                .map(assignment -> assignment.getScheduledResources().get(slot))
                .orElse(null);
    }

    default Map<String, String> getHostToRack() {
        Map<String, String> racks = new HashMap<>();
        getNetworkTopography().forEach((rack, hosts) -> hosts.forEach(host -> racks.put(host, rack)));
        return racks;
    }

    /** The racks in which the given topologies have workers. */
    default Set<String> getAssignedRacks(String... topologyIds) {
        Map<String, String> rackOfHost = getHostToRack();
        Set<String> racks = new HashSet<>();
        for (String id : topologyIds) {
            SchedulerAssignment assignment = getAssignmentById(id);
            if (assignment != null) {
                assignment.getSlots().forEach(slot -> racks.add(rackOfHost.get(getHost(slot.getNodeId()))));
            }
        }
        return racks;
    }

    /** Schedulers written for Storm sort and shorten the lists that they get. */
    private static <T> List<T> list(Stream<T> items) {
        return items.collect(toCollection(ArrayList::new));
    }
}
