package io.gale.nimbus;

import io.gale.cluster.Directive;
import io.gale.cluster.Office;
import io.gale.cluster.Records;
import io.gale.cluster.TopologyRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.generated.NotAliveException;

/** The topologies' records. A change is stored first, and only then seen here and by the supervisors. */
final class Ledger {
    private final Office office;
    private final OrderBoard board;

    /** In the order of submission, which is the order in which they get slots. */
    private final Map<String, TopologyRecord> topologies = new LinkedHashMap<>();

    Ledger(Office office, OrderBoard board) throws IOException {
        this.office = office;
        this.board = board;
        List<TopologyRecord> stored = new ArrayList<>(
                office.readAll(Office.Shelf.TOPOLOGIES, TopologyRecord.class).values());
        stored.sort(Comparator.comparingLong(topology -> topology.submission().submittedAtMillis()));
        for (TopologyRecord topology : stored) {
            topologies.put(topology.id(), topology);
            board.post(new Directive(topology, 0));
        }
    }

    /** Returns a live view, by id. */
    Map<String, TopologyRecord> byId() {
        return Collections.unmodifiableMap(topologies);
    }

    /** Returns a copy. */
    List<TopologyRecord> all() {
        return List.copyOf(topologies.values());
    }

    Optional<TopologyRecord> named(String name) {
        return topologies.values().stream()
                .filter(topology -> topology.name().equals(name))
                .findAny();
    }

    TopologyRecord requireNamed(String name) throws NotAliveException {
        return named(name).orElseThrow(() -> notAlive(name));
    }

    TopologyRecord requireId(String id) throws NotAliveException {
        return Optional.ofNullable(topologies.get(id)).orElseThrow(() -> notAlive(id));
    }

    /** Stores the next revision of a record, posts it with the poll that its handover is at, and returns it. */
    TopologyRecord store(TopologyRecord changed, int poll) throws IOException {
        TopologyRecord next = changed.withRevision(changed.revision() + 1);
        office.put(Office.Shelf.TOPOLOGIES, next.id(), Records.write(next));
        topologies.put(next.id(), next);
        board.post(new Directive(next, poll));
        return next;
    }

    void remove(String id) throws IOException {
        office.delete(Office.Shelf.TOPOLOGIES, id);
        topologies.remove(id);
        board.withdraw(id);
    }

    private static NotAliveException notAlive(String nameOrId) {
        return new NotAliveException(nameOrId + " is not alive");
    }
}
