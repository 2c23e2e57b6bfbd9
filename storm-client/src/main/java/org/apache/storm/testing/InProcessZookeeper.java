package org.apache.storm.testing;

import io.gale.boot.EngineLoader;
import io.gale.boot.LocalClusters;

/** A ZooKeeper server in this JVM, on a free port of loopback, whose data goes when it is closed. */
public class InProcessZookeeper implements AutoCloseable {
    private final TmpPath data = new TmpPath();
    private final LocalClusters.ZooKeeper server;

    /** Returns once it serves. */
    public InProcessZookeeper() throws Exception {
        server = EngineLoader.service(LocalClusters.class)
                .startZooKeeper(data.getFile().toPath());
    }

    public long getPort() {
        return server.port();
    }

    @Override
    public void close() throws Exception {
        try (data) {
            server.stop().close();
        }
    }
}
