package io.gale.scheduler.placement;

import io.gale.config.ConfigException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;

/** Decides which topologies get the cluster's CPU and memory: by priority, then by age. {@link Packing} places each. */
public final class PackedPlacement {
    private final Cluster cluster;

    /** Prepares one round. */
    public PackedPlacement(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Schedules the topologies. */
    public void place(Topologies topologies) {
        cluster.setPackedByResources();
        // A rebalance starts unassigned. It goes before its equals, or one that waits would take its place.
        List<TopologyDetails> ranked = topologies.getTopologies().stream()
                .sorted(Comparator.comparingInt(TopologyDetails::getTopologyPriority)
                        .thenComparing(topology -> !topology.isRebalancing())
                        .thenComparing(EvenPlacement.SENIORITY))
                .toList();
        for (TopologyDetails topology : ranked) {
            if (cluster.needsSchedulingRas(topology)) {
                Optional<String> obstacle = obstacle(topology);
                if (obstacle.isPresent() || !(pack(topology) || packByEvicting(topology, ranked))) {
                    String state = cluster.getAssignedNumWorkers(topology) == 0 ? "Not running: " : "Executors wait: ";
                    cluster.setStatus(topology, state + obstacle.orElseGet(() -> lackOfRoom(topology)));
                }
            }
        }
    }

    private boolean pack(TopologyDetails topology) {
        var workers = Packing.find(cluster, topology);
        workers.ifPresent(
                found -> found.forEach((slot, executors) -> cluster.assign(slot, topology.getId(), executors)));
        return workers.isPresent();
    }

    /** Evicts the least important first. They have their turn later, and then get back what was not needed. */
    private boolean packByEvicting(TopologyDetails topology, List<TopologyDetails> ranked) {
        List<TopologyDetails> victims = new ArrayList<>(ranked);
        victims.removeIf(other -> other.getTopologyPriority() <= topology.getTopologyPriority()
                || cluster.getAssignedNumWorkers(other) == 0);
        if (victims.isEmpty() || !fitsWithout(topology, victims)) {
            return false;
        }
        Collections.reverse(victims);
        for (TopologyDetails victim : victims) {
            cluster.unassign(victim.getId());
            if (pack(topology)) {
                return true;
            }
        }
        return false;
    }

    private boolean fitsWithout(TopologyDetails topology, List<TopologyDetails> victims) {
        Cluster trial = new Cluster(cluster);
        victims.forEach(victim -> trial.unassign(victim.getId()));
        return Packing.find(trial, topology).isPresent();
    }

    /** What would keep the topology from running even on an empty cluster of any number of these nodes. */
    private Optional<String> obstacle(TopologyDetails topology) {
        Collection<SupervisorDetails> nodes = cluster.getSupervisors().values();
        if (nodes.isEmpty()) {
            return Optional.of("no supervisor is up. Start one with `storm supervisor`.");
        }
        try {
            double maxHeap = topology.getTopologyWorkerMaxHeapSize();
            for (var component :
                    cluster.getNeedsSchedulingComponentToExecutors(topology).entrySet()) {
                List<ExecutorDetails> one = component.getValue().subList(0, 1);
                Resources need = topology.requests()
                        .ofWorker(one)
                        .plus(topology.requests().sharedByNode(one));
                if (need.onHeapMb() > maxHeap) {
                    return Optional.of(text(
                            "an executor of %s needs %.0f MB of heap, but %s is %.0f. Raise that or ask for less.",
                            component.getKey(), need.onHeapMb(), Requests.MAX_HEAP, maxHeap));
                }
                if (nodes.stream()
                        .noneMatch(
                                node -> node.getTotalCpu() >= need.cpu() && node.getTotalMemory() >= need.memoryMb())) {
                    return Optional.of(text(
                            "an executor of %s needs %.0f MB and %.0f%% CPU, which is more than any supervisor has.",
                            component.getKey(), need.memoryMb(), need.cpu()));
                }
            }
            return Optional.empty();
        } catch (ConfigException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private String lackOfRoom(TopologyDetails topology) {
        Resources need = topology.requests().ofWorker(cluster.getUnassignedExecutors(topology));
        double memoryMb = 0;
        double cpu = 0;
        int slots = 0;
        for (SupervisorDetails node : cluster.getSupervisors().values()) {
            int free = cluster.getAvailablePorts(node).size();
            if (free > 0) {
                slots += free;
                memoryMb += Math.max(0, node.getTotalMemory() - cluster.getScheduledMemoryForNode(node.getId()));
                cpu += Math.max(0, node.getTotalCpu() - cluster.getScheduledCpuForNode(node.getId()));
            }
        }
        return text(
                "%.0f MB and %.0f%% CPU do not fit in the free slots (%d), whose supervisors have %.0f MB and %.0f%% CPU"
                        + " left. Start a supervisor, ask for less or lower topology.priority.",
                need.memoryMb(), need.cpu(), slots, memoryMb, cpu);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
