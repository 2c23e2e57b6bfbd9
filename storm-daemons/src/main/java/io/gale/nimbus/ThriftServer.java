package io.gale.nimbus;

import io.gale.cluster.Threads;
import io.gale.generated.Control;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Nimbus's port: framed, binary Thrift, with a thread for each connection, since supervisors' calls wait. Whatever goes
 * wrong on a connection closes that connection alone.
 */
final class ThriftServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ThriftServer.class);

    private static final int MAX_FRAME_BYTES = 16 << 20;
    private static final int MAX_ELEMENTS = 1 << 20;

    /** A supervisor has up to three. */
    private static final int MAX_CONNECTIONS = 8_192;

    /** For a first call. A client that has made one may keep its connection idle, as programs for Storm do. */
    private static final int FIRST_CALL_MILLIS = 10 * 60_000;

    private static final long ACCEPT_RETRY_MILLIS = 100;

    private final ServerSocket listener = new ServerSocket();
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    /** Takes the port. Connections queue until {@link #serve}. */
    ThriftServer(InetAddress bindTo, int port) throws IOException {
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

    int port() {
        return listener.getLocalPort();
    }

    void serve(Control.Iface service) {
        TProcessor processor = new Control.Processor<>(withPlainRefusals(service));
        Threads.start("nimbus-port", () -> {
            while (!listener.isClosed()) {
                accept(processor);
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept(TProcessor processor) {
        try {
            Socket socket = listener.accept();
            connections.add(socket);
            if (connections.size() > MAX_CONNECTIONS || listener.isClosed()) {
                connections.remove(socket);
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
            socket.setKeepAlive(true);
            TSocket transport = new TSocket(socket);
            transport.getConfiguration().setMaxMessageSize(MAX_FRAME_BYTES + Integer.BYTES);
            TProtocol protocol = new TBinaryProtocol(
                    new TFramedTransport(transport, MAX_FRAME_BYTES), MAX_FRAME_BYTES, MAX_ELEMENTS);
            socket.setSoTimeout(FIRST_CALL_MILLIS);
            processor.process(protocol, protocol);
            socket.setSoTimeout(0);
            while (!socket.isClosed()) {
                processor.process(protocol, protocol);
            }
        } catch (IOException | TException | RuntimeException e) {
            LOG.debug("Closed the connection from {}: {}", socket.getRemoteSocketAddress(), e.toString());
        } finally {
            connections.remove(socket);
        }
    }

    /**
     * Thrift tells the client "internal error" for an exception that the call does not declare, and Storm's calls cannot
     * be made to declare more. This sends such a refusal's message instead.
     */
    private static Control.Iface withPlainRefusals(Control.Iface service) {
        Class<?>[] types = {Control.Iface.class};
        return (Control.Iface) Proxy.newProxyInstance(
                Control.class.getClassLoader(), types, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(service, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause() instanceof TException refusal && !declares(method, refusal)
                                ? new TApplicationException(refusal.getMessage())
                                : e.getCause();
                    }
                });
    }

    private static boolean declares(Method method, TException refusal) {
        return List.of(method.getExceptionTypes()).contains(refusal.getClass());
    }
}
