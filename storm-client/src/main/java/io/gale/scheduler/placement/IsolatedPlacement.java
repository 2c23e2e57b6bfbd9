package io.gale.scheduler.placement;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** Gives some topologies hosts of their own, and spreads the others over the hosts that remain. */
public final class IsolatedPlacement {
    private static final String MACHINES = "isolation.scheduler.machines";

    private final Cluster cluster;
    private final Map<String, Integer> hostsByName;
    private final Map<String, List<WorkerSlot>> unclaimedHosts = new TreeMap<>();

    /** Prepares one round, given how many hosts each isolated topology gets. */
    public IsolatedPlacement(Cluster cluster, Map<String, Integer> hostsByName) {
        this.cluster = cluster;
        this.hostsByName = hostsByName;
        for (WorkerSlot slot : cluster.getAssignableSlots()) {
            unclaimedHosts
                    .computeIfAbsent(hostOf(slot), host -> new ArrayList<>())
                    .add(slot);
        }
    }

    /** Reads {@code isolation.scheduler.machines}, and throws {@link ConfigException} if a count is not positive. */
    public static Map<String, Integer> hostsByName(Map<String, Object> conf) {
        Map<String, Integer> counts = new HashMap<>();
        new Settings(conf).map(MACHINES).forEach((name, count) -> {
            if (!(count instanceof Number hosts) || hosts.intValue() < 1) {
                throw new ConfigException(MACHINES + " must give " + name + " 1 or more hosts, but has " + count);
            }
            counts.put(name, hosts.intValue());
        });
        return counts;
    }

    /** Schedules the topologies. */
    public void place(Topologies topologies) {
        List<TopologyDetails> isolated = topologies.getTopologies().stream()
                .filter(topology -> hostsByName.containsKey(topology.getName()))
                .sorted(EvenPlacement.SENIORITY)
                .toList();
        // All keep the hosts that they are on before any takes more, so that none evicts another.
        Map<TopologyDetails, Map<String, List<WorkerSlot>>> claims = new HashMap<>();
        isolated.forEach(topology -> keepHosts(topology, claims.computeIfAbsent(topology, none -> new TreeMap<>())));
        for (TopologyDetails topology : isolated) {
            Map<String, List<WorkerSlot>> hosts = claims.getOrDefault(topology, Map.of());
            boolean gained = addHosts(topology, hosts);
            occupy(topology, hosts, gained);
        }

        Set<String> blacklisted = new HashSet<>(cluster.getBlacklistedHosts());
        claims.values().forEach(hosts -> hosts.keySet().forEach(cluster::blacklistHost));
        Topologies others = new Topologies(topologies);
        isolated.forEach(topology -> others.getAllIds().remove(topology.getId()));
        new EvenPlacement(cluster, others).balance();
        // The free slots of isolated hosts would make it look as if there were room for the others.
        if (!isolated.isEmpty() && cluster.getAvailableSlots().isEmpty()) {
            others.forEach(topology -> explainIfShort(topology, "the hosts that are not isolated have no free slot."));
        }
        cluster.setBlacklistedHosts(blacklisted);
    }

    private int hostsWanted(TopologyDetails topology) {
        return Math.min(hostsByName.getOrDefault(topology.getName(), 0), EvenPlacement.usefulWorkers(topology));
    }

    private void keepHosts(TopologyDetails topology, Map<String, List<WorkerSlot>> claim) {
        Map<String, Integer> workersByHost = new TreeMap<>();
        topology.runningWorkers().keySet().forEach(slot -> workersByHost.merge(hostOf(slot), 1, Integer::sum));
        workersByHost.keySet().stream()
                .filter(unclaimedHosts::containsKey)
                .sorted(Comparator.comparingInt(host -> -workersByHost.getOrDefault(host, 0)))
                .limit(hostsWanted(topology))
                .toList()
                .forEach(host -> claim.put(host, unclaimedHosts.remove(host)));
    }

    /** Takes hosts that can hold their share of the workers, and of those the ones where the fewest are evicted. */
    private boolean addHosts(TopologyDetails topology, Map<String, List<WorkerSlot>> claim) {
        int missing = hostsWanted(topology) - claim.size();
        if (missing == 0) {
            return false;
        }
        int share = (int) Math.ceil((double) EvenPlacement.usefulWorkers(topology) / hostsWanted(topology));
        Comparator<List<WorkerSlot>> bestFirst = Comparator.<List<WorkerSlot>>comparingInt(
                        slots -> -Math.min(slots.size(), share))
                .thenComparingLong(
                        slots -> slots.stream().filter(cluster::isSlotOccupied).count());
        List<String> chosen = unclaimedHosts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(bestFirst))
                .limit(missing)
                .map(Map.Entry::getKey)
                .toList();
        chosen.forEach(host -> claim.put(host, unclaimedHosts.remove(host)));
        return !chosen.isEmpty();
    }

    private void occupy(TopologyDetails topology, Map<String, List<WorkerSlot>> hosts, boolean gainedHosts) {
        List<WorkerSlot> slots = hosts.values().stream().flatMap(List::stream).toList();
        Set<WorkerSlot> own = new HashSet<>(cluster.getUsedSlotsByTopologyId(topology.getId()));
        slots.stream().filter(slot -> !own.contains(slot)).forEach(cluster::freeSlot);
        own.stream().filter(slot -> !hosts.containsKey(hostOf(slot))).forEach(cluster::freeSlot);

        if (gainedHosts) {
            cluster.unassign(topology.getId());
        }
        List<WorkerSlot> free =
                slots.stream().filter(slot -> !cluster.isSlotOccupied(slot)).toList();
        new EvenPlacement(cluster, new Topologies(topology), free).balance();

        if (hosts.size() < hostsWanted(topology)) {
            cluster.setStatus(
                    topology,
                    "Has " + hosts.size() + " of the " + hostsWanted(topology) + " hosts that " + MACHINES
                            + " gives it. Start a supervisor on another host.");
        } else {
            explainIfShort(topology, "its isolated hosts have no more slots.");
        }
    }

    private void explainIfShort(TopologyDetails topology, String reason) {
        int workers = cluster.getAssignedNumWorkers(topology);
        int wanted = EvenPlacement.usefulWorkers(topology);
        if (workers < wanted) {
            cluster.setStatus(topology, "Has " + workers + " of " + wanted + " workers: " + reason);
        }
    }

    private String hostOf(WorkerSlot slot) {
        return Objects.requireNonNullElse(cluster.getHost(slot.getNodeId()), slot.getNodeId());
    }
}
