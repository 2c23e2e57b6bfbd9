package io.gale.drpc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.gale.generated.Outcome;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Carries outcomes to one remote server.
 *
 * <p>One batch is on the wire at a time. When none is, the sender writes its outcome itself, with no hand-off.
 * Otherwise outcomes gather, and the thread that reads the confirmation writes them as the next batch. That thread
 * also connects, and ends when the connection is lost with nothing to send. A batch may be sent twice: the server
 * ignores the second.
 */
final class ResultLink {
    private static final int ATTEMPTS = 3;
    private static final long RETRY_MILLIS = 250;
    private static final long CLOSE_MILLIS = 1000;
    private static final long MAX_QUEUED_CHARS = 4L * Limits.BATCH_CHARS;
    private static final int ENVELOPE_CHARS = 100;

    /** A full queue holds senders back only this long after the server last answered. Then it refuses them. */
    private static final long STALL_NANOS = SECONDS.toNanos(10);

    private record Delivery(Outcome outcome, int chars, Receipt receipt) {}

    private final Map<String, Object> conf;
    private final ServerAddress server;

    // Guarded by this.
    private final Deque<Delivery> queued = new ArrayDeque<>();
    private List<Delivery> onWire = List.of();
    private long queuedChars;
    private long progressAt;

    /** Null between connections. Read without the lock to close it, which ends a blocked write. */
    private volatile @Nullable TaskSocket socket;

    // Written under the lock, and read without it by close().
    private volatile @Nullable Thread reader;
    private volatile boolean idle = true;

    private volatile boolean closed;

    ResultLink(Map<String, Object> conf, ServerAddress server) {
        this.conf = conf;
        this.server = server;
    }

    void send(Outcome outcome, Receipt receipt) {
        String text = outcome.is_set_failure() ? outcome.get_failure() : outcome.get_result();
        if (!offer(new Delivery(outcome, ENVELOPE_CHARS + (text == null ? 0 : text.length()), receipt))) {
            receipt.accept(new IOException("The DRPC server " + server + " does not answer."));
        }
    }

    private synchronized boolean offer(Delivery delivery) {
        if (!awaitRoom()) {
            return false;
        }
        queued.add(delivery);
        queuedChars += delivery.chars();
        idle = false;
        if (reader != null) {
            writeNextBatch();
        } else {
            progressAt = System.nanoTime();
            Thread thread = new Thread(this::run, "drpc-results-" + server);
            thread.setDaemon(true);
            reader = thread;
            thread.start();
        }
        return true;
    }

    /** Gives the last outcomes a moment to arrive, so that a rebalance loses none. */
    void close() {
        closed = true;
        Thread thread = reader;
        if (thread != null && !idle) {
            try {
                thread.join(CLOSE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        TaskSocket open = socket;
        if (open != null) {
            open.close();
        }
    }

    private synchronized boolean awaitRoom() {
        try {
            while (queuedChars >= MAX_QUEUED_CHARS) {
                long left = progressAt + STALL_NANOS - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                NANOSECONDS.timedWait(this, left);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void writeNextBatch() {
        TaskSocket open = socket;
        if (open == null || !onWire.isEmpty() || queued.isEmpty()) {
            return;
        }
        onWire = new ArrayList<>();
        List<Outcome> outcomes = new ArrayList<>();
        int chars = 0;
        do {
            Delivery next = queued.remove();
            onWire.add(next);
            outcomes.add(next.outcome());
            chars += next.chars();
        } while (!queued.isEmpty() && chars + queued.element().chars() <= Limits.BATCH_CHARS);
        queuedChars -= chars;
        progressAt = System.nanoTime();
        notifyAll();
        open.write(calls -> calls.send_settle(outcomes));
    }

    private void run() {
        int failures = 0;
        while (true) {
            try (TaskSocket connected = TaskSocket.connect(conf, server)) {
                socket = connected;
                writeNextBatch();
                while (!(closed && idle)) {
                    connected.awaitReply();
                    failures = 0;
                    confirmed().forEach(delivery -> delivery.receipt().accept(null));
                }
                throw new TException("the task is stopping");
            } catch (TException cause) {
                List<Delivery> undelivered = disconnected(++failures < ATTEMPTS && !closed);
                if (undelivered != null) {
                    IOException failure = new IOException(
                            "Cannot reach the DRPC server " + server + ": " + cause.getMessage(), cause);
                    undelivered.forEach(delivery -> delivery.receipt().accept(failure));
                    return;
                }
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(RETRY_MILLIS));
        }
    }

    private synchronized List<Delivery> confirmed() {
        List<Delivery> batch = onWire;
        onWire = List.of();
        idle = queued.isEmpty();
        writeNextBatch();
        return batch;
    }

    /** Returns null to try again; otherwise this thread is done, and must fail what is returned. */
    private synchronized @Nullable List<Delivery> disconnected(boolean mayRetry) {
        socket = null;
        List<Delivery> unconfirmed = new ArrayList<>(onWire);
        unconfirmed.addAll(queued);
        onWire = List.of();
        queued.clear();
        boolean retry = mayRetry && !unconfirmed.isEmpty();
        if (retry) {
            queued.addAll(unconfirmed);
        } else {
            reader = null;
        }
        queuedChars = queued.stream().mapToLong(Delivery::chars).sum();
        notifyAll();
        return retry ? null : unconfirmed;
    }
}
