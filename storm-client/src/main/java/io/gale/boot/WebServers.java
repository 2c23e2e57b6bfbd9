package io.gale.boot;

import java.io.IOException;
import java.net.URI;
import java.util.Map;

/** What the command line needs of storm-ui. Neither module knows the other; a {@code ServiceLoader} joins them. */
public interface WebServers {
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
