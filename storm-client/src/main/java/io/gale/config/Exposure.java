package io.gale.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides where a daemon listens. Whoever reaches its ports can run code, so none opens to a network by accident. */
public final class Exposure {
    /** The setting that lets daemons listen beyond loopback without a key. */
    public static final String TRUSTED = "gale.network.trusted";

    private static final List<String> HOST_KEYS =
            List.of("storm.local.hostname", "nimbus.seeds", "drpc.servers", "ui.host");

    private Exposure() {}

    /**
     * Returns a loopback address if the settings name no other host, and otherwise the wildcard address.
     *
     * @throws ConfigException if they name another host, with neither a key nor a trusted network
     */
    public static InetAddress bindAddress(Map<String, ?> conf) {
        Settings settings = new Settings(conf);
        for (String key : HOST_KEYS) {
            for (String host : settings.texts(key)) {
                if (loopback(host).isPresent()) {
                    continue;
                }
                requireKeyOrTrust(settings, key, host);
                return new InetSocketAddress(0).getAddress();
            }
        }
        // Debian maps a machine's own name to 127.0.1.1, and that is where those who are given the name will knock.
        return hostNames(conf).stream()
                .findFirst()
                .flatMap(Exposure::loopback)
                .orElse(InetAddress.getLoopbackAddress());
    }

    /**
     * Returns the address that {@code ui.host} names. The other settings have no say, since no daemon calls the UI.
     *
     * @throws ConfigException if it is not a loopback address, with neither a key nor a trusted network
     */
    public static InetAddress uiAddress(Map<String, ?> conf) {
        Settings settings = new Settings(conf);
        String host = settings.text("ui.host");
        if (loopback(host).isEmpty()) {
            requireKeyOrTrust(settings, "ui.host", host);
        }
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new ConfigException("ui.host names " + host + ", which does not resolve. Give it an address.", e);
        }
    }

    /**
     * Returns the name by which other daemons and clients reach this one.
     *
     * @throws ConfigException as {@link #bindAddress} does, or if the machine has no name
     */
    public static String ownName(Map<String, ?> conf) {
        String given = new Settings(conf).text("storm.local.hostname", "");
        if (!given.isEmpty()) {
            return given;
        }
        if (bindAddress(conf).isLoopbackAddress()) {
            return hostNames(conf).stream()
                    .filter(host -> !host.isEmpty())
                    .findFirst()
                    .orElse("localhost");
        }
        try {
            return InetAddress.getLocalHost().getCanonicalHostName();
        } catch (UnknownHostException e) {
            throw new ConfigException("This machine's name does not resolve. Set storm.local.hostname.", e);
        }
    }

    /** Returns the hosts that the settings name for daemons. */
    public static List<String> hostNames(Map<String, ?> conf) {
        Settings settings = new Settings(conf);
        return HOST_KEYS.stream().flatMap(key -> settings.texts(key).stream()).toList();
    }

    private static void requireKeyOrTrust(Settings settings, String key, String host) {
        if (!settings.flag(TRUSTED) && KeyLocation.expected(settings).isEmpty()) {
            throw new ConfigException(key + " names " + host + ", so this daemon would listen beyond loopback,"
                    + " where anyone who reaches it can use the cluster. Either put the cluster's key at "
                    + KeyLocation.of(settings) + " (`storm key create` makes one), or set " + TRUSTED
                    + ": true if you trust everyone on the network.");
        }
    }

    private static Optional<InetAddress> loopback(String host) {
        try {
            return Optional.of(InetAddress.getByName(host)).filter(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException elsewhere) {
            return Optional.empty();
        }
    }
}
