package io.gale.worker;

import io.gale.cluster.Directive;
import io.gale.cluster.Threads;
import io.gale.cluster.WorkerReport;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker process's end of its {@link Wire}. It reconnects when the supervisor restarts, and while that is dead or
 * frozen it reports to Nimbus directly.
 */
final class SupervisorLink {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisorLink.class);

    /** From the worker's folder. A relative path stays within the 108 bytes that a socket's may have. */
    private static final Path SOCKET = Path.of("..", "..", Wire.SOCKET);

    private static final long RETRY_MILLIS = 100;
    private static final long AWAY_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final WorkerLaunch launch;
    private final boolean endsWithSupervisor;

    // Guarded by this.
    private @Nullable WorkerReport unsent;
    private boolean sending;

    private volatile @Nullable Wire wire;

    /** When the supervisor began to owe an answer, or null if it owes none. */
    private volatile @Nullable Long unansweredSince = System.nanoTime();

    SupervisorLink(WorkerLaunch launch, boolean endsWithSupervisor) {
        this.launch = launch;
        this.endsWithSupervisor = endsWithSupervisor;
    }

    void start(Worker worker) {
        Threads.start("supervisor-in", () -> listen(worker));
        Threads.start("supervisor-out", () -> speak(worker));
    }

    /** Queues a report. Those that have to wait are merged. */
    synchronized void send(WorkerReport report) {
        unsent = unsent == null ? report : unsent.followedBy(report);
        notifyAll();
    }

    /** Waits until the reports so far are sent, or the time is up. */
    synchronized void flush(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while ((unsent != null || sending) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private void listen(Worker worker) {
        while (true) {
            try (Wire open = new Wire(SocketChannel.open(UnixDomainSocketAddress.of(SOCKET)))) {
                open.write(new Wire.Hello(ProcessHandle.current().pid(), worker.latest()));
                wire = open;
                receive(open, worker);
            } catch (IOException e) {
                if (wire != null) {
                    LOG.info("The supervisor has gone away");
                    wire = null;
                }
            }
            if (endsWithSupervisor) {
                worker.stop();
                return;
            }
            pause();
        }
    }

    private void receive(Wire open, Worker worker) throws IOException {
        while (true) {
            Directive directive = open.read(Directive.class);
            unansweredSince = null;
            if (directive != null) {
                worker.direct(directive);
            }
        }
    }

    private void speak(Worker worker) {
        OrphanLink nimbus = null;
        try {
            while (true) {
                WorkerReport report = take();
                try {
                    if (!isSupervisorAway()) {
                        toSupervisor(report);
                    } else {
                        // Made only now, since most workers never need Thrift's client classes.
                        nimbus = nimbus != null ? nimbus : new OrphanLink(launch, worker);
                        nimbus.report(report);
                    }
                    settle(null);
                } catch (IOException e) {
                    settle(report);
                    pause();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isSupervisorAway() {
        Long since = unansweredSince;
        if (since == null) {
            unansweredSince = System.nanoTime();
            return false;
        }
        return System.nanoTime() - since > AWAY_NANOS;
    }

    private void toSupervisor(WorkerReport report) throws IOException {
        Wire open = wire;
        if (open == null) {
            throw new IOException("Not connected");
        }
        open.write(report);
    }

    private synchronized WorkerReport take() throws InterruptedException {
        while (unsent == null) {
            wait();
        }
        WorkerReport report = unsent;
        unsent = null;
        sending = true;
        return report;
    }

    private synchronized void settle(@Nullable WorkerReport failed) {
        if (failed != null) {
            unsent = unsent == null ? failed : failed.followedBy(unsent);
        }
        sending = false;
        notifyAll();
    }

    private static void pause() {
        Threads.pause(RETRY_MILLIS);
    }
}
