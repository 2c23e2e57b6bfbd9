package io.gale.drpc;

import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The open {@code LocalDRPC} servers of this JVM. Spouts are serialized, so they can hold only a server's id. */
public final class LocalServers {
    private static final Map<String, LocalServer> OPEN = new ConcurrentHashMap<>();

    private LocalServers() {}

    /** Returns the new id of the server. */
    public static String register(LocalServer server) {
        String id = UUID.randomUUID().toString();
        OPEN.put(id, server);
        return id;
    }

    /** Forgets a server. */
    public static void unregister(String id) {
        OPEN.remove(id);
    }

    /** Returns the server with this id, or null if it is closed or in another JVM. */
    public static @Nullable LocalServer find(String id) {
        return OPEN.get(id);
    }

    static Set<String> ids() {
        return Set.copyOf(OPEN.keySet());
    }
}
