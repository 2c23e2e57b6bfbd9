package io.gale.stats;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.generated.StormTopology;

/** The order in which tuples reach a topology's components. */
final class FlowOrder {
    private FlowOrder() {}

    /** Spouts, then each bolt after those that feed it. A cycle is entered where tuples enter it. */
    static Set<String> of(StormTopology topology) {
        Set<String> order =
                new LinkedHashSet<>(new TreeSet<>(topology.get_spouts().keySet()));
        TreeSet<String> rest = new TreeSet<>(topology.get_bolts().keySet());
        while (!rest.isEmpty()) {
            String next = rest.stream()
                    .filter(bolt -> sources(topology, bolt).stream().noneMatch(rest::contains))
                    .findFirst()
                    .or(() -> rest.stream()
                            .filter(bolt -> sources(topology, bolt).stream().anyMatch(order::contains))
                            .findFirst())
                    .orElseGet(rest::first);
            rest.remove(next);
            order.add(next);
        }
        return order;
    }

    private static Set<String> sources(StormTopology topology, String id) {
        Set<String> sources = new TreeSet<>();
        var bolt = topology.get_bolts().get(id);
        if (bolt != null) {
            bolt.get_common().get_inputs().keySet().forEach(input -> sources.add(input.get_componentId()));
        }
        return sources;
    }
}
