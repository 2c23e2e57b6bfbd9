package io.gale.security;

import io.gale.config.Settings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.storm.Config;

/**
 * The servers that may be shown the key's ZooKeeper secret: those that a host's own settings name. A login sends the
 * secret itself, so whoever runs another server could use it on the cluster's records. Each is {@code host:port}.
 */
public final class TrustedZooKeepers {
    /** In storm.yaml it names more of them. A task finds all of its host's there. */
    public static final String SETTING = "gale.zookeeper.trusted.servers";

    private TrustedZooKeepers() {}

    /** Returns all that a host's settings name. Those of a topology must not be among these. */
    public static List<String> namedIn(Settings host) {
        List<String> own = host.texts(Config.STORM_ZOOKEEPER_SERVERS);
        int port = host.integer(Config.STORM_ZOOKEEPER_PORT);
        List<String> forProgress = host.texts(Config.TRANSACTIONAL_ZOOKEEPER_SERVERS);
        return Stream.of(
                        at(own, port),
                        at(
                                forProgress.isEmpty() ? own : forProgress,
                                host.integer(Config.TRANSACTIONAL_ZOOKEEPER_PORT, port)),
                        host.texts(SETTING))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Returns those of these servers, separated by commas, that are trusted ones by their name or by their address. */
    public static List<String> among(String servers, List<String> trusted) {
        return Stream.of(servers.split(",", -1))
                .filter(server -> trusted.contains(server) || trusted.stream().anyMatch(known -> isSame(known, server)))
                .toList();
    }

    private static List<String> at(List<String> hosts, int port) {
        return hosts.stream().map(host -> host + ":" + port).toList();
    }

    private static boolean isSame(String known, String server) {
        String port = server.substring(server.lastIndexOf(':'));
        return known.endsWith(port) && !Collections.disjoint(addressesOf(known), addressesOf(server));
    }

    private static List<InetAddress> addressesOf(String server) {
        try {
            return List.of(InetAddress.getAllByName(server.substring(0, server.lastIndexOf(':'))));
        } catch (UnknownHostException e) {
            return List.of();
        }
    }
}
