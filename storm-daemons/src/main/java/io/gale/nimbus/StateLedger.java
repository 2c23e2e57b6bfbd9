package io.gale.nimbus;

import io.gale.cluster.Office;
import io.gale.cluster.Records;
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

    /** Removes the records of all other topologies, which a leader that died may have left. */
    StateLedger(Office office, Set<String> topologyIds) throws IOException {
        this.office = office;
        for (Map.Entry<String, String> stored :
                office.readAll(Office.Shelf.STATES).entrySet()) {
            String id = stored.getKey();
            if (topologyIds.contains(id)) {
                books.put(id, new StateBook(office, id, Records.read(stored.getValue(), StateRecord.class)));
            } else {
                office.delete(Office.Shelf.STATES, id);
            }
        }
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
