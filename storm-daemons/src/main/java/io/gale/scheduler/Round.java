package io.gale.scheduler;

import io.gale.scheduler.placement.Footing;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.storm.networktopography.DNSToSwitchMapping;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * One call of a scheduler: puts nodes and demands in Storm's terms, and reads the plans back. The scheduler works on
 * copies, so one that fails half-way has changed nothing.
 */
final class Round {
    private final List<TopologyDetails> topologies = new ArrayList<>();
    private final Cluster cluster;

    Round(List<Node> nodes, List<Demand> demands, Map<String, Object> conf) {
        Map<String, SupervisorDetails> supervisors = new TreeMap<>();
        nodes.forEach(node -> supervisors.put(node.id(), supervisor(node)));
        demands.forEach(demand -> topologies.add(topology(demand)));
        cluster = new Cluster(
                supervisors, new Topologies(topologies.toArray(TopologyDetails[]::new)), new HashMap<>(conf));
    }

    Map<String, Plan> run(IScheduler scheduler, DNSToSwitchMapping racks) {
        cluster.setNetworkTopography(hostsByRack(racks));
        scheduler.schedule(cluster.getTopologies(), cluster);
        Shortfall shortfall = new Shortfall(cluster, scheduler.getClass().getName());
        Map<String, Plan> plans = new LinkedHashMap<>();
        for (TopologyDetails topology : topologies) {
            String status = Objects.requireNonNullElseGet(
                    cluster.getStatus(topology.getId()), () -> shortfall.explain(topology));
            plans.put(topology.getId(), plan(topology, status));
        }
        return plans;
    }

    private Map<String, List<String>> hostsByRack(DNSToSwitchMapping racks) {
        List<String> hosts = cluster.getSupervisors().values().stream()
                .map(SupervisorDetails::getHost)
                .distinct()
                .toList();
        Map<String, String> rackOf = racks.resolve(new ArrayList<>(hosts));
        return hosts.stream()
                .collect(Collectors.groupingBy(
                        host -> Objects.requireNonNullElse(rackOf.get(host), DNSToSwitchMapping.DEFAULT_RACK)));
    }

    private Plan plan(TopologyDetails topology, String status) {
        Map<TaskRange, Slot> executors = new HashMap<>();
        Map<Slot, Integer> heapMb = new HashMap<>();
        SchedulerAssignment assignment = cluster.getAssignmentById(topology.getId());
        if (assignment != null) {
            assignment.getSlotToExecutors().forEach((worker, residents) -> {
                Slot slot = new Slot(worker.getNodeId(), worker.getPort());
                residents.forEach(resident -> executors.put(new TaskRange(resident.startTask, resident.endTask), slot));
                int heap = cluster.isPackedByResources()
                        ? (int) Math.ceil(
                                topology.requests().ofWorker(residents).onHeapMb())
                        : 0;
                if (heap > 0) {
                    heapMb.put(slot, heap);
                }
            });
        }
        return new Plan(Collections.unmodifiableMap(executors), Collections.unmodifiableMap(heapMb), status);
    }

    private static SupervisorDetails supervisor(Node node) {
        Map<String, Double> capacity =
                Map.of(SupervisorDetails.CPU_CAPACITY, node.cpu(), SupervisorDetails.MEMORY_CAPACITY, node.memoryMb());
        return new SupervisorDetails(node.id(), node.host(), new HashMap<>(node.meta()), node.ports(), capacity);
    }

    private static TopologyDetails topology(Demand demand) {
        Map<ExecutorDetails, String> executors = new HashMap<>();
        demand.executors().forEach((tasks, component) -> executors.put(executor(tasks), component));
        Map<ExecutorDetails, WorkerSlot> running = new HashMap<>();
        demand.current().forEach((tasks, slot) -> running.put(executor(tasks), workerSlot(slot)));
        Map<WorkerSlot, Integer> heapMb = new HashMap<>();
        demand.heapMb().forEach((slot, heap) -> heapMb.put(workerSlot(slot), heap));
        Map<String, Object> conf = new HashMap<>(demand.conf());
        conf.put("topology.name", demand.name());
        return new TopologyDetails(
                demand.id(),
                conf,
                demand.topology(),
                demand.workers(),
                executors,
                demand.launchTimeSecs(),
                demand.owner(),
                new Footing(running, heapMb, demand.reshape()));
    }

    private static WorkerSlot workerSlot(Slot slot) {
        return new WorkerSlot(slot.supervisorId(), slot.port());
    }

    private static ExecutorDetails executor(TaskRange tasks) {
        return new ExecutorDetails(tasks.first(), tasks.last());
    }
}
