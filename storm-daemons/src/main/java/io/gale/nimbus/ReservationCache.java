package io.gale.nimbus;

import io.gale.cluster.TopologyRecord;
import java.util.HashMap;
import java.util.Map;

/**
 * Remembers each topology's {@link Reservations} until its record changes. Working them out visits every executor, and
 * every open page asks every two seconds. Used on the leader's thread.
 */
final class ReservationCache {
    private record Entry(TopologyRecord basis, Reservations reservations) {}

    private final Map<String, Entry> byId = new HashMap<>();

    Reservations of(TopologyRecord topology, Definition definition) {
        Entry entry = byId.get(topology.id());
        if (entry == null || !entry.basis.equals(topology)) {
            entry = new Entry(topology, Reservations.of(topology, definition));
            byId.put(topology.id(), entry);
        }
        return entry.reservations;
    }

    void remove(String topologyId) {
        byId.remove(topologyId);
    }
}
