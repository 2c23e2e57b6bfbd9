package io.gale.trident.source;

import io.gale.config.Settings;
import io.gale.trident.progress.PartitionLog;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.trident.operation.TridentCollector;

/** How long a reader insists that a retry gives what an earlier try did. The source is more likely slow than gone. */
final class Patience {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MOST_TRIES = 10;

    private final PartitionLog log;
    private final long limitNanos;
    private long beganAtNanos;
    private long missedTxid = -1;
    private int misses;

    Patience(PartitionLog log, Map<String, Object> conf) {
        this.log = log;
        limitNanos = TimeUnit.SECONDS.toNanos(new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS)) / 3;
    }

    /** Starts the time of one try. */
    void begin() {
        beganAtNanos = System.nanoTime();
    }

    boolean isHalfSpent() {
        return System.nanoTime() - beganAtNanos > limitNanos / 2;
    }

    /** Waits a moment, and returns whether there is time to ask the source again. */
    boolean pause() {
        LockSupport.parkNanos(PAUSE_NANOS);
        return System.nanoTime() - beganAtNanos <= limitNanos
                && !Thread.currentThread().isInterrupted();
    }

    /**
     * Fails a try that is not like the earlier one. A source that is away looks like one that has lost the tuples, so a
     * try that lacks some never goes on, until someone submits the topology again. Any other goes on after many tries.
     */
    void missed(long txid, boolean lacksTuples, String how, TridentCollector collector) throws IOException {
        misses = txid == missedTxid ? misses + 1 : 1;
        missedTxid = txid;
        String problem = "The retry of batch " + txid + " " + how + ". ";
        if (lacksTuples && !log.isInherited(txid)) {
            throw new ReportedFailedException(
                    problem
                            + "It is tried until the source has them. If they are gone for good, kill the topology and submit it again.");
        }
        if (misses < MOST_TRIES) {
            throw new ReportedFailedException(problem + "It is tried again.");
        }
        collector.reportError(new IllegalStateException(problem + "It goes on, and its counts may not be exact."));
    }
}
