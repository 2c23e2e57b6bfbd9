package io.gale.engine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between workers and a worker's real socket, so that a test can reset their connections. */
final class Relay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();

    private final AtomicBoolean swallowAnswer = new AtomicBoolean();
    private final AtomicInteger connections = new AtomicInteger();

    Relay(int targetPort) throws IOException {
        daemon(() -> {
            while (!server.isClosed()) {
                accept(targetPort);
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    /** How many connections have reached the worker. */
    int connections() {
        return connections.get();
    }

    private void accept(int targetPort) {
        Socket near = null;
        try {
            near = server.accept();
            Socket far = new Socket(InetAddress.getLoopbackAddress(), targetPort);
            connections.incrementAndGet();
            copy(near, far);
            if (swallowAnswer.getAndSet(false)) {
                far.getInputStream().read();
                abort(far);
                abort(near);
            } else {
                copy(far, near);
            }
        } catch (IOException refused) {
            abort(near);
        }
    }

    private void copy(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        daemon(() -> {
            try {
                from.getInputStream().transferTo(to.getOutputStream());
            } catch (IOException reset) {
                abort(from);
            }
            abort(to);
        });
    }

    /** Breaks the next connection that reaches the worker just as the worker answers. */
    void swallowNextAnswer() {
        swallowAnswer.set(true);
    }

    /** Breaks every connection, dropping whatever is under way. */
    void reset() {
        sockets.forEach(this::abort);
    }

    private void abort(Socket socket) {
        if (socket == null) {
            return;
        }
        try (socket) {
            socket.setSoLinger(true, 0);
        } catch (IOException alreadyClosed) {
            // That is what was wanted.
        }
        sockets.remove(socket);
    }

    private static void daemon(Runnable job) {
        Thread thread = new Thread(job, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
        reset();
    }
}
