package io.gale.worker;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.WorkerReport;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The reports that a worker has yet to send, merged into one. Thread-safe. */
final class ReportTray {
    private @Nullable WorkerReport unsent;
    private @Nullable WorkerReport latest;
    private int underWay;

    synchronized void put(WorkerReport report) {
        unsent = unsent == null ? report : unsent.followedBy(report);
        latest = report;
        notifyAll();
    }

    /** Waits for a report and for the caller's turn. The caller then says how the delivery went. */
    synchronized WorkerReport take(BooleanSupplier itsTurn) throws InterruptedException {
        while (unsent == null || !itsTurn.getAsBoolean()) {
            wait();
        }
        WorkerReport report = unsent;
        unsent = null;
        underWay++;
        return report;
    }

    /** Has those who wait look again whose turn it is. */
    synchronized void wake() {
        notifyAll();
    }

    synchronized void delivered() {
        underWay--;
        notifyAll();
    }

    /** Keeps a report's errors for the next try, but not its status: a later one may have been delivered since. */
    synchronized void putBack(WorkerReport failed) {
        WorkerReport now = requireNonNull(latest);
        unsent = failed.followedBy(
                unsent != null
                        ? unsent
                        : new WorkerReport(now.topologyId(), now.port(), now.status(), now.statistics(), List.of()));
        underWay--;
        notifyAll();
    }

    synchronized void awaitEmpty(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while ((unsent != null || underWay > 0) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
