package io.gale.cli.key;

import io.gale.config.Exposure;
import io.gale.config.Settings;
import io.gale.security.KeyMaker;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names by which a browser or curl may reach the cluster. */
final class CertificateHosts {
    private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.1", "::1");
    private static final Pattern EVERY_INTERFACE = Pattern.compile("[0.:]+");

    private CertificateHosts() {}

    /** Returns an earlier key's hosts, this machine's, those of the settings, and the given ones. */
    static List<String> of(List<String> earlier, Map<String, Object> conf, List<String> given) {
        return Stream.of(
                        earlier,
                        LOOPBACK,
                        ownName(),
                        Exposure.hostNames(conf),
                        new Settings(conf).texts("gale.ui.host.names"),
                        given)
                .flatMap(List::stream)
                .filter(CertificateHosts::fits)
                .map(host -> host.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    static boolean fits(String host) {
        return KeyMaker.canName(host) && !EVERY_INTERFACE.matcher(host).matches();
    }

    private static List<String> ownName() {
        try {
            InetAddress own = InetAddress.getLocalHost();
            return List.of(own.getHostName(), own.getCanonicalHostName());
        } catch (UnknownHostException unreachableByName) {
            return List.of();
        }
    }
}
