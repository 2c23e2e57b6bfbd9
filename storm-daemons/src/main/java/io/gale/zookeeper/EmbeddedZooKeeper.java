package io.gale.zookeeper;

import io.gale.security.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.apache.zookeeper.server.PurgeTxnLog;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnLog;

/** A single ZooKeeper server in this JVM. It has no authentication, so it listens on loopback alone. */
public final class EmbeddedZooKeeper implements AutoCloseable {
    private static final int TICK_MILLIS = 1_000;
    private static final int LONGEST_SESSION_MILLIS = 120_000;
    private static final int NO_CONNECTION_LIMIT = 0;
    private static final int SNAPSHOTS_KEPT = 3;
    private static final long LOG_GROWTH_BYTES = 1 << 20;

    private final ZooKeeperServer server;
    private final ServerCnxnFactory connections;

    private EmbeddedZooKeeper(ZooKeeperServer server, ServerCnxnFactory connections) {
        this.server = server;
        this.connections = connections;
    }

    /**
     * Starts a server, and returns once it serves.
     *
     * @param port 0 for any that is free
     * @throws IOException with a message for the operator
     */
    public static EmbeddedZooKeeper start(Path dataDir, int port) throws IOException {
        File data;
        try {
            data = PrivateFiles.createFolder(dataDir).toFile();
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write to " + dataDir + ". Set dev.zookeeper.path to a folder that you own.", e);
        }
        ServerCnxnFactory connections;
        try {
            connections = ServerCnxnFactory.createFactory(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), port), NO_CONNECTION_LIMIT);
        } catch (BindException e) {
            throw new IOException(
                    "ZooKeeper cannot listen on port " + port + ": " + e.getMessage()
                            + ". Stop what uses it, or set storm.zookeeper.port.",
                    e);
        }
        try {
            FileTxnLog.setPreallocSize(LOG_GROWTH_BYTES);
            ZooKeeperServer server = new ZooKeeperServer(data, data, TICK_MILLIS);
            server.setMaxSessionTimeout(LONGEST_SESSION_MILLIS);
            PurgeTxnLog.purge(data, data, SNAPSHOTS_KEPT);
            connections.startup(server);
            return new EmbeddedZooKeeper(server, connections);
        } catch (IOException e) {
            connections.shutdown();
            throw new IOException("ZooKeeper cannot use its data in " + dataDir + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            connections.shutdown();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while ZooKeeper was starting");
        }
    }

    /** Returns the port that it listens on. */
    public int port() {
        return connections.getLocalPort();
    }

    /** Returns ZooKeeper's own count of the changes that it has made. */
    public long transactions() {
        return server.getZxid();
    }

    @Override
    public void close() throws IOException {
        connections.shutdown();
        server.getTxnLogFactory().close();
    }
}
