package io.gale.trident.source;

import io.gale.config.Settings;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.generated.IllegalStateException;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.trident.operation.TridentCollector;

/** How long a reader insists that a retry gives what an earlier try did. The source is more likely slow than gone. */
final class Patience {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MOST_TRIES = 10;

    private final long limitNanos;
    private long beganAtNanos;
    private long shortTxid = -1;
    private int shortTries;

    Patience(Map<String, Object> conf) {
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

    /** Fails a try that fell short. After many, it lets the batch go on, since the stream would else stand for good. */
    void fellShort(long txid, String how, TridentCollector collector) {
        shortTries = txid == shortTxid ? shortTries + 1 : 1;
        shortTxid = txid;
        String problem = "The retry of batch " + txid + " " + how + ". ";
        if (shortTries < MOST_TRIES) {
            throw new ReportedFailedException(problem + "It is tried again.");
        }
        collector.reportError(new IllegalStateException(problem + "It goes on, and its counts may not be exact."));
    }
}
