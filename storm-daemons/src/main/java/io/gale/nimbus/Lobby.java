package io.gale.nimbus;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The connections that have yet to prove that they have the key. When it is full, the address that holds the most places
 * loses its oldest, so that strangers crowd out each other and not a member. Thread-safe.
 */
final class Lobby implements Closeable {
    private final int places;

    // Guarded by this. Each set is oldest first, and none is empty.
    private final Map<InetAddress, Set<Socket>> byAddress = new HashMap<>();
    private int taken;

    Lobby(int places) {
        this.places = places;
    }

    synchronized void enter(Socket socket) throws IOException {
        if (taken == places) {
            Socket oldest = Collections.max(byAddress.values(), Comparator.comparingInt(Set::size))
                    .iterator()
                    .next();
            leave(oldest);
            oldest.close();
        }
        byAddress
                .computeIfAbsent(socket.getInetAddress(), unused -> new LinkedHashSet<>())
                .add(socket);
        taken++;
    }

    synchronized void leave(Socket socket) {
        byAddress.computeIfPresent(socket.getInetAddress(), (unused, sockets) -> {
            if (sockets.remove(socket)) {
                taken--;
            }
            return sockets.isEmpty() ? null : sockets;
        });
    }

    @Override
    public synchronized void close() throws IOException {
        for (Set<Socket> sockets : byAddress.values()) {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}
