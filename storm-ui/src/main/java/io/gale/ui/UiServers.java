package io.gale.ui;

import io.gale.boot.WebServers;
import java.io.IOException;
import java.util.Map;

/** How the command line finds {@link UiServer}. */
public final class UiServers implements WebServers {
    @Override
    public Running start(Map<String, Object> conf, int port) throws IOException {
        return UiServer.start(conf, port);
    }
}
