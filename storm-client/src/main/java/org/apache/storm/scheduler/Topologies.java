package org.apache.storm.scheduler;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A set of topologies to schedule. */
public class Topologies implements Iterable<TopologyDetails> {
    private final Map<String, TopologyDetails> byId = new LinkedHashMap<>();

    /** Holds the given topologies, whose ids must differ. */
    public Topologies(TopologyDetails... topologies) {
        for (TopologyDetails topology : topologies) {
            if (byId.put(topology.getId(), topology) != null) {
                throw new IllegalArgumentException("Two topologies have the id " + topology.getId());
            }
        }
    }

    public Topologies(@Nullable Map<String, TopologyDetails> byId) {
        if (byId != null) {
            this.byId.putAll(byId);
        }
    }

    public Topologies(Topologies other) {
        this(other.byId);
    }

    public Collection<String> getAllIds() {
        return byId.keySet();
    }

    public @Nullable TopologyDetails getById(String id) {
        return byId.get(id);
    }

    public @Nullable TopologyDetails getByName(String name) {
        return byId.values().stream()
                .filter(topology -> name.equals(topology.getName()))
                .findFirst()
                .orElse(null);
    }

    /** A live view: a scheduler may remove topologies before it hands the rest to another. */
    public Collection<TopologyDetails> getTopologies() {
        return byId.values();
    }

    public Collection<TopologyDetails> getTopologiesOwnedBy(String user) {
        return byId.values().stream()
                .filter(topology -> user.equals(topology.getTopologySubmitter()))
                .collect(Collectors.toSet());
    }

    @Override
    public Iterator<TopologyDetails> iterator() {
        return byId.values().iterator();
    }

    @Override
    public String toString() {
        return "Topologies " + byId.keySet();
    }
}
