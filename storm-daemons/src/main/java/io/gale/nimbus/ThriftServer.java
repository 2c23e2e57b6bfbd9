package io.gale.nimbus;

import io.gale.client.Endpoints;
import io.gale.cluster.Threads;
import io.gale.generated.Control;
import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.RefusalLog;
import io.gale.security.Tls;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Nimbus's port: framed, binary Thrift, with a thread for each connection, since supervisors' calls wait. Whatever goes
 * wrong on a connection closes that connection alone. With a key, nothing is decoded before the peer has shown it.
 */
public final class ThriftServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ThriftServer.class);

    /** Buffers that grow, and the decoded calls, take up to three times as much. */
    private static final int MAX_BYTES_IN_CALLS = (int) Math.max(
            Endpoints.MAX_CALL_BYTES, Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 7));

    /** A supervisor has up to three. */
    private static final int MAX_CONNECTIONS = 8_192;

    /** Handshakes have places of their own, so that they take none from those who have the key. */
    static final int MAX_HANDSHAKES = 1_024;

    private static final long ACCEPT_RETRY_MILLIS = 100;

    private final ServerSocket listener = new ServerSocket();
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final CallReader reader = new CallReader(MAX_BYTES_IN_CALLS);
    private final Lobby lobby = new Lobby(MAX_HANDSHAKES);
    private final RefusalLog refusals = new RefusalLog(LOG::warn);
    private final Optional<Keyring> key;

    /** Takes the port. Connections queue until {@link #serve}. */
    public ThriftServer(InetAddress bindTo, int port, Optional<Keyring> key) throws IOException {
        this.key = key;
        try {
            listener.bind(new InetSocketAddress(bindTo, port), 1_024);
        } catch (IOException e) {
            listener.close();
            throw new IOException(
                    "Nimbus cannot listen on port " + port + ": " + e.getMessage()
                            + ". Stop what uses it, or set nimbus.thrift.port.",
                    e);
        }
    }

    /** Returns the port that it has taken. */
    public int port() {
        return listener.getLocalPort();
    }

    /** Begins to answer calls. */
    public void serve(Control.Iface service) {
        TProcessor processor = new CallProcessor(service);
        Threads.start("nimbus-port", () -> {
            while (!listener.isClosed()) {
                accept(processor);
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        lobby.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept(TProcessor processor) {
        try {
            Socket socket = listener.accept();
            if (key.isPresent()) {
                lobby.enter(socket);
            } else if (!admit(socket)) {
                socket.close();
                return;
            }
            Threads.start("nimbus-client", () -> converse(socket, processor));
        } catch (IOException e) {
            if (!listener.isClosed()) {
                LOG.warn("Cannot accept a connection: {}", e.getMessage());
                Threads.pause(ACCEPT_RETRY_MILLIS);
            }
        }
    }

    private void converse(Socket socket, TProcessor processor) {
        try (socket) {
            socket.setTcpNoDelay(true);
            Socket link = key.isPresent() ? shakeHands(key.get(), socket) : socket;
            if (admit(socket)) {
                new Conversation(link, reader, processor).run();
            }
        } catch (CallReader.NoRoomException e) {
            LOG.warn(
                    "Closed the connection from {}: calls of {} MiB are under way already",
                    socket.getRemoteSocketAddress(),
                    MAX_BYTES_IN_CALLS >> 20);
        } catch (IOException | TException | RuntimeException e) {
            LOG.debug("Closed the connection from {}: {}", socket.getRemoteSocketAddress(), e.toString());
        } finally {
            connections.remove(socket);
        }
    }

    private Socket shakeHands(Keyring keyring, Socket socket) throws IOException {
        try {
            return Tls.accept(keyring, Audience.MEMBERS, socket);
        } catch (IOException e) {
            if (!listener.isClosed()) {
                refusals.refused(
                        socket.getRemoteSocketAddress(), "it did not show the cluster's key (" + e.getMessage() + ")");
            }
            throw e;
        } finally {
            lobby.leave(socket);
        }
    }

    /** Gives a connection a place, unless it has one. Returns false if there is none. */
    private boolean admit(Socket socket) {
        boolean full = connections.add(socket) && connections.size() > MAX_CONNECTIONS;
        if (full || listener.isClosed()) {
            connections.remove(socket);
            return false;
        }
        return true;
    }
}
