package io.gale.supervisor;

import io.gale.cluster.Directive;
import io.gale.cluster.Threads;
import io.gale.cluster.WorkerReport;
import io.gale.worker.Wire;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's JVM, and the supervisor's end of its {@link Wire}. */
final class WorkerProcess implements WorkerLauncher.Handle {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerProcess.class);

    private static final long LAST_WORDS_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ProcessHandle process;
    private final String topologyId;
    private final int port;

    // Guarded by this.
    private @Nullable Wire wire;
    private @Nullable Directive directive;
    private boolean directiveOwed;
    private boolean answerOwed;

    WorkerProcess(ProcessHandle process, String topologyId, int port) {
        this.process = process;
        this.topologyId = topologyId;
        this.port = port;
    }

    @Override
    public String topologyId() {
        return topologyId;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public synchronized void direct(Directive next) {
        directive = next;
        directiveOwed = true;
        notifyAll();
    }

    @Override
    public void stop() {
        process.destroy();
    }

    @Override
    public void kill() {
        killWithDescendants(process);
    }

    ProcessHandle process() {
        return process;
    }

    static void killWithDescendants(ProcessHandle process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /** Reads a connection until it ends. Another thread writes, so that a frozen worker blocks nobody else. */
    void converse(Wire connection, WorkerLauncher.Listener listener) throws IOException {
        connect(connection);
        Threads.start("worker-" + port + "-out", () -> write(connection));
        try {
            while (true) {
                WorkerReport report = connection.read(WorkerReport.class);
                if (report != null) {
                    listener.reported(this, report);
                }
                oweAnswer();
            }
        } finally {
            disconnect(connection);
        }
    }

    /** Waits until what an exited worker wrote last has been read. */
    synchronized void awaitLastWords() throws InterruptedException {
        long deadline = System.nanoTime() + LAST_WORDS_NANOS;
        while (wire != null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private void write(Wire connection) {
        try {
            while (awaitDebt(connection)) {
                connection.write(takeDebt());
            }
        } catch (IOException | InterruptedException e) {
            LOG.debug("The worker on port {} no longer reads: {}", port, e.toString());
        }
    }

    private synchronized boolean awaitDebt(Wire connection) throws InterruptedException {
        while (wire == connection && !directiveOwed && !answerOwed) {
            wait();
        }
        return wire == connection;
    }

    private synchronized @Nullable Directive takeDebt() {
        Directive owed = directiveOwed ? directive : null;
        directiveOwed = false;
        answerOwed = false;
        return owed;
    }

    private synchronized void oweAnswer() {
        answerOwed = true;
        notifyAll();
    }

    private synchronized void connect(Wire connection) {
        wire = connection;
        directiveOwed = true;
        notifyAll();
    }

    private synchronized void disconnect(Wire connection) {
        if (wire == connection) {
            wire = null;
            notifyAll();
        }
    }
}
