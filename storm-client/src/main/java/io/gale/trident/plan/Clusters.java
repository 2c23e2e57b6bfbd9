package io.gale.trident.plan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sets of nodes that grow together. */
final class Clusters {
    private final Map<Node, Node> parents = new HashMap<>();

    void join(Node one, Node other) {
        Node first = leader(one);
        Node second = leader(other);
        if (first.id != second.id) {
            parents.put(first.id < second.id ? second : first, first.id < second.id ? first : second);
        }
    }

    /** The earliest node of a node's set. */
    Node leader(Node node) {
        Node leader = node;
        for (Node parent = parents.get(leader); parent != null; parent = parents.get(leader)) {
            leader = parent;
        }
        return leader;
    }

    /** Sorts nodes into their sets, keeping their order. */
    List<List<Node>> split(List<Node> nodes) {
        return List.copyOf(nodes.stream()
                .collect(Collectors.groupingBy(this::leader, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
