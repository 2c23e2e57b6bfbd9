package io.gale.nimbus;

import io.gale.cluster.ErrorReport;
import io.gale.cluster.Office;
import io.gale.cluster.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The latest errors of each component. They are stored in batches, so that a flood of them is no flood of writes. */
final class ErrorLog {
    private static final int KEPT_PER_COMPONENT = 10;
    private static final long STORE_EVERY_MILLIS = 5_000;

    private final Office office;

    /** By topology id, newest first. */
    private final Map<String, List<ErrorReport>> errors = new HashMap<>();

    private final Set<String> unstored = new HashSet<>();
    private long mayStoreAt = Long.MIN_VALUE;

    /** The stored form. */
    record TopologyErrors(List<ErrorReport> errors) {}

    ErrorLog(Office office) throws IOException {
        this.office = office;
        office.readAll(Office.Shelf.ERRORS, TopologyErrors.class)
                .forEach((id, stored) -> errors.put(id, stored.errors()));
    }

    Set<String> topologyIds() {
        return errors.keySet();
    }

    /** Adds an error, unless it is a repeat of a report whose delivery was in doubt. */
    void add(ErrorReport error) {
        List<ErrorReport> earlier = of(error.topologyId());
        if (earlier.contains(error)) {
            return;
        }
        List<ErrorReport> kept = new ArrayList<>(List.of(error));
        int ofComponent = 1;
        for (ErrorReport old : earlier) {
            if (!old.component().equals(error.component()) || ofComponent++ < KEPT_PER_COMPONENT) {
                kept.add(old);
            }
        }
        errors.put(error.topologyId(), List.copyOf(kept));
        unstored.add(error.topologyId());
    }

    /** Returns a topology's errors, newest first. */
    List<ErrorReport> of(String topologyId) {
        return errors.getOrDefault(topologyId, List.of());
    }

    void storeIfDue(long now) throws IOException {
        if (unstored.isEmpty() || now < mayStoreAt) {
            return;
        }
        for (String id : unstored) {
            office.put(Office.Shelf.ERRORS, id, Records.write(new TopologyErrors(of(id))));
        }
        unstored.clear();
        mayStoreAt = now + STORE_EVERY_MILLIS;
    }

    void remove(String topologyId) throws IOException {
        unstored.remove(topologyId);
        if (errors.remove(topologyId) != null) {
            office.delete(Office.Shelf.ERRORS, topologyId);
        }
    }
}
