package io.gale.drpc;

import io.gale.config.Settings;
import java.util.List;
import org.apache.storm.Config;

/** Where tasks reach a DRPC server: a host and its invocations port, or the id of a {@code LocalDRPC} and port 0. */
public record ServerAddress(String host, int port) {
    /** Returns the address of a {@code LocalDRPC}. */
    public static ServerAddress local(String serviceId) {
        return new ServerAddress(serviceId, 0);
    }

    /** Returns the servers of {@code drpc.servers}. */
    public static List<ServerAddress> configured(Settings settings) {
        return settings.texts(Config.DRPC_SERVERS).stream()
                .distinct()
                .map(host -> new ServerAddress(host, settings.integer(Config.DRPC_INVOCATIONS_PORT)))
                .toList();
    }

    boolean isLocal() {
        return port == 0;
    }

    @Override
    public String toString() {
        return isLocal() ? "LocalDRPC " + host : host + ":" + port;
    }
}
