package io.gale.ui.http;

import io.gale.config.Exposure;
import io.gale.config.Settings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The hosts that a request may name. Any other could be a name that a foreign site has pointed at this machine, so that
 * the browser takes the UI for a part of that site. No site can do that with an address.
 */
final class OwnNames {
    static final String SETTING = "gale.ui.host.names";

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[[0:]+:1]");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final boolean onNetwork;

    OwnNames(Map<String, ?> conf, InetAddress listening) {
        Settings settings = new Settings(conf);
        onNetwork = !listening.isLoopbackAddress();
        names.add(settings.text("ui.host"));
        names.addAll(settings.texts(SETTING));
        if (onNetwork) {
            names.addAll(Exposure.hostNames(conf));
            try {
                InetAddress machine = InetAddress.getLocalHost();
                names.add(machine.getHostName());
                names.add(machine.getCanonicalHostName());
            } catch (UnknownHostException e) {
                // Then nobody calls it by that name.
            }
        }
    }

    /** Takes a host without its port, which a tunnel or a proxy may have changed. */
    boolean include(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return names.contains(name)
                || LOOPBACK.matcher(name).matches()
                || (onNetwork && ADDRESS.matcher(name).matches());
    }
}
