package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.Folders;
import io.gale.cluster.Threads;
import io.gale.worker.Wire;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The socket that workers connect to. It lies in the supervisor's folder, which no other user can enter. */
final class WorkerSocket implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerSocket.class);

    /** A socket's path may have 104 bytes on macOS and 108 on Linux. */
    private static final int LONGEST_PATH_BYTES = 100;

    private static final long ACCEPT_RETRY_MILLIS = 100;

    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Set<Wire> wires = ConcurrentHashMap.newKeySet();

    /** Talks on a connection until it ends. */
    interface Conversation {
        void hold(Wire wire) throws IOException;
    }

    WorkerSocket(Path folder, Conversation conversation) throws IOException {
        Path socket = folder.resolve(Wire.SOCKET);
        Files.deleteIfExists(socket);
        if (socket.toString().getBytes(UTF_8).length <= LONGEST_PATH_BYTES) {
            server.bind(UnixDomainSocketAddress.of(socket));
        } else {
            bindThroughShortcut(folder);
        }
        Threads.start("worker-socket", () -> {
            while (server.isOpen()) {
                accept(conversation);
            }
        });
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Wire wire : wires) {
            wire.close();
        }
    }

    private void bindThroughShortcut(Path folder) throws IOException {
        Path temporary = Files.createTempDirectory(Path.of("/tmp"), "gale");
        try {
            Path shortcut = Files.createSymbolicLink(temporary.resolve("s"), folder);
            server.bind(UnixDomainSocketAddress.of(shortcut.resolve(Wire.SOCKET)));
        } finally {
            Folders.delete(temporary);
        }
    }

    private void accept(Conversation conversation) {
        try {
            Wire wire = new Wire(server.accept());
            wires.add(wire);
            Threads.start("worker-in", () -> converse(wire, conversation));
        } catch (IOException e) {
            if (server.isOpen()) {
                LOG.warn("Cannot accept a worker's connection: {}", e.getMessage());
                Threads.pause(ACCEPT_RETRY_MILLIS);
            }
        }
    }

    private void converse(Wire wire, Conversation conversation) {
        try (wire) {
            if (server.isOpen()) {
                conversation.hold(wire);
            }
        } catch (IOException e) {
            LOG.debug("A worker's connection ended: {}", e.toString());
        } finally {
            wires.remove(wire);
        }
    }
}
