package io.gale.nimbus;

import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Tells of peers that were refused: each address once a minute, and a few addresses at most. Thread-safe. */
final class RefusalLog {
    static final int LINES_A_MINUTE = 10;

    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Consumer<String> log;

    // Guarded by this.
    private final Set<InetAddress> told = new HashSet<>();
    private long minuteBeganNanos;
    private long untold;

    RefusalLog(Consumer<String> log) {
        this.log = log;
    }

    synchronized void refused(InetAddress peer, String reason, long nowNanos) {
        if (told.isEmpty() || nowNanos - minuteBeganNanos >= MINUTE_NANOS) {
            told.clear();
            minuteBeganNanos = nowNanos;
        }
        if (told.size() == LINES_A_MINUTE || !told.add(peer)) {
            untold++;
            return;
        }
        log.accept("Refused " + peer.getHostAddress() + ", which did not show the cluster's key: " + reason
                + (untold == 0 ? "" : ". Refusals not logged since the last: " + untold));
        untold = 0;
    }
}
