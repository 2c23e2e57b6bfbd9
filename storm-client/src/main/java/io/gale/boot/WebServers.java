package io.gale.boot;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the command line needs of storm-ui. Neither module knows the other; a {@code ServiceLoader} joins them. */
public interface WebServers {
    /** Storm serves HTTPS on a port of its own. Gale has one port, and takes this for it where it is set. */
    String HTTPS_PORT = "ui.https.port";

    /** An operator's own certificate. */
    String KEYSTORE = "ui.https.keystore.path";

    /** Returns the settings that ask for HTTPS, which takes the cluster's key. */
    static List<String> askingForHttps(Map<String, ?> conf) {
        List<String> asking = new ArrayList<>();
        if (conf.get(KEYSTORE) instanceof String path && !path.isEmpty()) {
            asking.add(KEYSTORE);
        }
        if (portSetting(conf).equals(HTTPS_PORT)) {
            asking.add(HTTPS_PORT);
        }
        return asking;
    }

    /** Returns the setting that gives the port. */
    static String portSetting(Map<String, ?> conf) {
        return conf.get(HTTPS_PORT) instanceof Number port && port.intValue() > 0 ? HTTPS_PORT : "ui.port";
    }

    /**
     * Starts a server for the cluster that the settings name, and returns once it serves.
     *
     * @param port 0 for any that is free
     * @throws java.net.BindException if the port cannot be had
     */
    Running start(Map<String, Object> conf, int port) throws IOException;

    /** A server that serves. */
    interface Running extends AutoCloseable {
        /** Returns what to open in a browser. */
        URI address();

        @Override
        void close();
    }
}
