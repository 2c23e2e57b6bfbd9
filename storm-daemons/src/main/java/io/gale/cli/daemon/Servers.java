package io.gale.cli.daemon;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/** What a command has started. It is closed, last first, when the JVM exits for whatever reason. */
public final class Servers {
    /** Starts one server. */
    public interface Starter<S extends AutoCloseable> {
        S start() throws IOException;
    }

    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private boolean closed;

    private Servers() {}

    public static Servers closedAtExit() {
        Servers servers = new Servers();
        Runtime.getRuntime().addShutdownHook(new Thread(servers::close, "shutdown"));
        return servers;
    }

    /** Holds the lock while it starts the server, so that a Ctrl-C in that moment closes this one too. */
    public synchronized <S extends AutoCloseable> S start(Starter<S> starter) throws IOException {
        if (closed) {
            throw new IOException("Stopped while starting.");
        }
        S server = starter.start();
        running.push(server);
        return server;
    }

    /** Adds a step to take before closing what has been started so far. */
    public synchronized void atExit(AutoCloseable step) {
        running.push(step);
    }

    /** Returns whether the JVM is exiting. If so, it first waits until the servers are closed. */
    public synchronized boolean isClosed() {
        return closed;
    }

    private synchronized void close() {
        closed = true;
        for (AutoCloseable server : running) {
            try {
                server.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Servers.class).warn("A server did not close cleanly", e);
            }
        }
    }
}
