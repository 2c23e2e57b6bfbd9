package io.gale.worker;

import io.gale.cluster.Directive;
import io.gale.cluster.Threads;
import io.gale.cluster.WorkerReport;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker process's end of its {@link Wire}. It reconnects when the supervisor restarts, and while that is dead or
 * frozen it reports to Nimbus directly. Each of the two has a thread, so that neither waits for the other.
 */
final class SupervisorLink {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisorLink.class);

    /** From the worker's folder. A relative path stays within the 108 bytes that a socket's may have. */
    static final Path SOCKET = Path.of("..", "..", Wire.SOCKET);

    private static final long RETRY_MILLIS = 100;
    private static final Duration LONGEST_PATIENCE = Duration.ofSeconds(3);

    private final Path socket;
    private final long patienceNanos;
    private final boolean endsWithSupervisor;
    private final ReportTray tray = new ReportTray();

    private volatile @Nullable Wire wire;
    private volatile boolean hungUp;

    /** When the supervisor began to owe an answer, or null if it owes none. */
    private volatile @Nullable Long unansweredSince = System.nanoTime();

    /** Takes reports, and may block. */
    interface Recipient {
        void report(WorkerReport report) throws IOException;
    }

    /** Nimbus is to hear from a worker well before it would give the worker up. */
    SupervisorLink(Path socket, Duration nimbusPatience, boolean endsWithSupervisor) {
        this.socket = socket;
        this.patienceNanos = Math.min(LONGEST_PATIENCE.toNanos(), nimbusPatience.toNanos() / 5);
        this.endsWithSupervisor = endsWithSupervisor;
    }

    void start(Worker worker, Recipient nimbus) {
        Threads.start("supervisor-in", () -> listen(worker));
        Threads.start("supervisor-out", () -> speak(this::isSupervisorThere, this::toSupervisor));
        Threads.start("nimbus-out", () -> speak(() -> !isSupervisorThere(), nimbus));
    }

    /** Queues a report. */
    void send(WorkerReport report) {
        tray.put(report);
    }

    /** Waits until the reports so far are sent, or the time is up. */
    void flush(Duration timeout) throws InterruptedException {
        tray.awaitEmpty(timeout);
    }

    private void listen(Worker worker) {
        while (true) {
            try (Wire open = new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)))) {
                open.write(new Wire.Hello(ProcessHandle.current().pid(), worker.latest()));
                wire = open;
                hungUp = false;
                tray.wake();
                receive(open, worker);
            } catch (IOException e) {
                if (wire != null) {
                    LOG.info("The supervisor has gone away");
                    wire = null;
                    hungUp = true;
                    tray.wake();
                }
            }
            if (endsWithSupervisor) {
                worker.stop();
                return;
            }
            Threads.pause(RETRY_MILLIS);
        }
    }

    private void receive(Wire open, Worker worker) throws IOException {
        while (true) {
            Directive directive = open.read(Directive.class);
            unansweredSince = null;
            tray.wake();
            if (directive != null) {
                worker.direct(directive);
            }
        }
    }

    private void speak(BooleanSupplier itsTurn, Recipient recipient) {
        try {
            while (true) {
                WorkerReport report = tray.take(itsTurn);
                try {
                    recipient.report(report);
                    tray.delivered();
                } catch (IOException e) {
                    tray.putBack(report);
                    Threads.pause(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isSupervisorThere() {
        Long since = unansweredSince;
        return !hungUp && (since == null || System.nanoTime() - since <= patienceNanos);
    }

    private void toSupervisor(WorkerReport report) throws IOException {
        Wire open = wire;
        if (open == null) {
            throw new IOException("Not connected");
        }
        if (unansweredSince == null) {
            unansweredSince = System.nanoTime();
        }
        open.write(report);
    }
}
