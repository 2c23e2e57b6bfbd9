package io.gale.nimbus;

import io.gale.cluster.NimbusInfo;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The Nimbuses that stand for election, as the store last listed them. Thread-safe. */
final class Peers {
    private final NimbusInfo self;

    /** The leader first. Guarded by this. */
    private List<NimbusInfo> all = List.of();

    Peers(NimbusInfo self) {
        this.self = self;
    }

    synchronized void update(List<NimbusInfo> nimbuses) {
        all = nimbuses;
        notifyAll();
    }

    NimbusInfo self() {
        return self;
    }

    synchronized List<NimbusInfo> all() {
        return all;
    }

    List<NimbusInfo> others() {
        return all().stream().filter(nimbus -> !nimbus.id().equals(self.id())).toList();
    }

    /** Returns the first in the queue, waiting for there to be one. */
    synchronized Optional<NimbusInfo> awaitLeader(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (all.isEmpty() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return all.stream().findFirst();
    }
}
