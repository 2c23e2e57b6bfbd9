package io.gale.security;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells of peers that were refused: each address once a minute, and a few addresses at most. Thread-safe. */
public final class RefusalLog {
    static final int LINES_A_MINUTE = 10;

    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Consumer<String> log;

    // Guarded by this.
    private final Set<String> told = new HashSet<>();
    private long minuteBeganNanos;
    private long untold;

    /** Takes what writes a line. */
    public RefusalLog(Consumer<String> log) {
        this.log = log;
    }

    /** Tells of one connection. The reason must quote nothing that the peer sent. */
    public void refused(@Nullable SocketAddress peer, String reason) {
        String host = peer instanceof InetSocketAddress address ? address.getHostString() : String.valueOf(peer);
        refused(host, reason, System.nanoTime());
    }

    synchronized void refused(String peer, String reason, long nowNanos) {
        if (told.isEmpty() || nowNanos - minuteBeganNanos >= MINUTE_NANOS) {
            told.clear();
            minuteBeganNanos = nowNanos;
        }
        if (told.size() == LINES_A_MINUTE || !told.add(peer)) {
            untold++;
            return;
        }
        log.accept("Refused " + peer + ": " + reason
                + (untold == 0 ? "" : ". Refusals not logged since the last: " + untold));
        untold = 0;
    }
}
