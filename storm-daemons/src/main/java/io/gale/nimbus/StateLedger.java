package io.gale.nimbus;

import io.gale.cluster.Office;
import io.gale.cluster.StateRecord;
import io.gale.cluster.TopologyRecord;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The {@link StateBook} of each topology that has used its state. */
final class StateLedger {
    private final Office office;
    private final Map<String, StateBook> books = new HashMap<>();

    StateLedger(Office office) throws IOException {
        this.office = office;
        office.readAll(Office.Shelf.STATES, StateRecord.class)
                .forEach((id, stored) -> books.put(id, new StateBook(office, id, stored)));
    }

    Set<String> topologyIds() {
        return books.keySet();
    }

    StateBook of(TopologyRecord topology) {
        return books.computeIfAbsent(topology.id(), id -> new StateBook(office, id, StateRecord.NONE));
    }

    Collection<StateBook> all() {
        return books.values();
    }

    void remove(String topologyId) throws IOException {
        if (books.remove(topologyId) != null) {
            office.delete(Office.Shelf.STATES, topologyId);
        }
    }
}
