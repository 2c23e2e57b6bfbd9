package io.gale.scheduler.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.scheduler.Component;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;

/** The orders in which executors are packed. Those that are close in the order end up in one worker or node. */
final class PackingOrder {
    private record Position(ExecutorDetails executor, double slice, int depth) {}

    private PackingOrder() {}

    /**
     * Cuts the topology into slices that each hold a bit of every component, from spout to sink. A worker then has
     * receivers for what it emits, and shuffle grouping, which prefers those, keeps tuples off the network.
     */
    static List<ExecutorDetails> neighboursTogether(TopologyDetails topology, Collection<ExecutorDetails> executors) {
        Map<String, List<ExecutorDetails>> byComponent = new HashMap<>();
        topology.selectExecutorToComponent(executors)
                .forEach((executor, component) -> byComponent
                        .computeIfAbsent(component, none -> new ArrayList<>())
                        .add(executor));
        List<Position> positions = new ArrayList<>();
        int depth = 0;
        for (String component : downstreamOrder(topology)) {
            List<ExecutorDetails> own = byComponent.getOrDefault(component, List.of());
            for (int index = 0; index < own.size(); index++) {
                positions.add(new Position(own.get(index), (double) index / own.size(), depth));
            }
            depth++;
        }
        return positions.stream()
                .sorted(Comparator.comparingDouble(Position::slice).thenComparingInt(Position::depth))
                .map(Position::executor)
                .toList();
    }

    /** The order that wastes the least room, for when the cluster is nearly full. */
    static List<ExecutorDetails> largestFirst(TopologyDetails topology, Collection<ExecutorDetails> executors) {
        Requests requests = topology.requests();
        Resources total = requests.unshared(executors);
        Comparator<ExecutorDetails> bySize = Comparator.comparingDouble(executor -> {
            Resources own = requests.of(executor);
            return Math.max(own.memoryMb() / Math.max(1, total.memoryMb()), own.cpu() / Math.max(1, total.cpu()));
        });
        return executors.stream().sorted(bySize.reversed()).toList();
    }

    /** Depth first from each spout, so that a chain stays in one piece; then whatever that does not reach. */
    private static Set<String> downstreamOrder(TopologyDetails topology) {
        Map<String, Component> graph = topology.getUserTopolgyComponents();
        Deque<Component> path = new ArrayDeque<>();
        graph.values().stream()
                .filter(component -> component.getParents().isEmpty())
                .forEach(path::add);
        Set<String> order = new LinkedHashSet<>();
        while (!path.isEmpty()) {
            Component component = path.pop();
            if (order.add(component.getId())) {
                component.getChildren().stream().map(graph::get).forEach(path::push);
            }
        }
        order.addAll(topology.getExecutorToComponent().values());
        return order;
    }
}
