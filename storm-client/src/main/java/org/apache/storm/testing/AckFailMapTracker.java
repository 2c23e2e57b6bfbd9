package org.apache.storm.testing;

import io.gale.testing.Shared;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers which message ids were acked and which failed. The test's own instance sees what its copies hear. */
public class AckFailMapTracker implements AckFailDelegate {
    private static final long serialVersionUID = 1;

    private final Shared<Set<Object>> acked = new Shared<>(ConcurrentHashMap::newKeySet);
    private final Shared<Set<Object>> failed = new Shared<>(ConcurrentHashMap::newKeySet);

    public AckFailMapTracker() {}

    /** Whether this id has been acked. */
    public boolean isAcked(Object id) {
        return acked.get().contains(id);
    }

    /** Whether this id has failed. */
    public boolean isFailed(Object id) {
        return failed.get().contains(id);
    }

    @Override
    public void ack(Object id) {
        acked.get().add(id);
    }

    @Override
    public void fail(Object id) {
        failed.get().add(id);
    }
}
