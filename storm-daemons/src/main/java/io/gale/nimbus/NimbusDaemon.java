package io.gale.nimbus;

import io.gale.boot.Installation;
import io.gale.cluster.DaemonFolder;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Parts;
import io.gale.config.Exposure;
import io.gale.config.Settings;
import io.gale.security.Keyring;
import io.gale.zookeeper.ZooKeeperStore;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Nimbus of a real cluster: a {@link NimbusCore} with a Thrift port and a ZooKeeper session. */
public final class NimbusDaemon implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NimbusDaemon.class);

    private final Parts parts;
    private final int port;

    private NimbusDaemon(Parts parts, int port) {
        this.parts = parts;
        this.port = port;
    }

    /**
     * Starts a Nimbus, and returns once it serves, as the leader or as a standby.
     *
     * @throws IOException with a message for the operator
     * @throws io.gale.config.ConfigException likewise
     */
    public static NimbusDaemon start(Map<String, Object> conf) throws IOException {
        Settings settings = new Settings(conf);
        InetAddress bindTo = Exposure.bindAddress(conf);
        String host = Exposure.ownName(conf);
        Optional<Keyring> key = Keyring.of(conf).map(Keyring::asMember);
        Parts parts = new Parts();
        try {
            // What can fail at once comes before the wait for ZooKeeper. Clients that come early queue at the port.
            ThriftServer server = parts.add(new ThriftServer(bindTo, settings.integer(Config.NIMBUS_THRIFT_PORT), key));
            Path folder = parts.add(DaemonFolder.claim(settings, "nimbus")).path();
            NimbusInfo self = new NimbusInfo(
                    DaemonFolder.idOf(host, folder),
                    host,
                    server.port(),
                    System.currentTimeMillis(),
                    Installation.version());
            NimbusCore core = parts.add(new NimbusCore(conf, self, folder, false));
            core.join(parts.add(ZooKeeperStore.connect(settings)));
            server.serve(core.service());
            LOG.info(
                    "Nimbus is listening on {}, {}",
                    self.address(),
                    key.map(own -> "with the key " + own.path()).orElse("without a key"));
            return new NimbusDaemon(parts, server.port());
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /** Returns the port that it listens on. */
    public int port() {
        return port;
    }

    /** Stops it. Topologies run on. */
    @Override
    public void close() {
        parts.close();
    }
}
