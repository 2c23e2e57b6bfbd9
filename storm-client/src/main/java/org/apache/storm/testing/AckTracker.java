package org.apache.storm.testing;

import io.gale.testing.Shared;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts acks. The test's own instance sees what its copies hear. */
public class AckTracker implements AckFailDelegate {
    private static final long serialVersionUID = 1;

    private final Shared<AtomicInteger> acks = new Shared<>(AtomicInteger::new);

    public AckTracker() {}

    @Override
    public void ack(Object id) {
        acks.get().incrementAndGet();
    }

    @Override
    public void fail(Object id) {}

    /** The acks since the last reset. */
    public int getNumAcks() {
        return acks.get().get();
    }

    /** Counts from zero again. */
    public void resetNumAcks() {
        acks.get().set(0);
    }
}
