package io.gale.supervisor;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.DaemonFolder;
import io.gale.cluster.Parts;
import io.gale.cluster.SupervisorInfo;
import io.gale.config.Exposure;
import io.gale.config.Settings;
import io.gale.security.Keyring;
import io.gale.zookeeper.ZooKeeperStore;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The supervisor of a real cluster: a {@link Supervisor} with a ZooKeeper session, whose workers are processes. */
public final class SupervisorDaemon implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisorDaemon.class);

    private static final String NAME = "supervisor";

    private final Parts parts;
    private final Supervisor supervisor;

    private SupervisorDaemon(Parts parts, Supervisor supervisor) {
        this.parts = parts;
        this.supervisor = supervisor;
    }

    /**
     * Starts a supervisor. It adopts the workers that an earlier one left, and need not find a Nimbus yet.
     *
     * @throws IOException with a message for the operator
     * @throws io.gale.config.ConfigException likewise
     */
    public static SupervisorDaemon start(Map<String, Object> given) throws IOException {
        Map<String, Object> conf = new HashMap<>(given);
        // Workers are told the whole path, however the key was found.
        Keyring.of(given)
                .ifPresent(key -> conf.put(Keyring.FILE, key.asMember().path().toString()));
        Settings settings = new Settings(conf);
        InetAddress bindTo = Exposure.bindAddress(conf);
        String host = Exposure.ownName(conf);
        Parts parts = new Parts();
        try {
            Path folder = parts.add(DaemonFolder.claim(settings, NAME)).path();
            SupervisorFolder.requireReadable(folder);
            SupervisorInfo info = Supervisor.describe(DaemonFolder.idOf(host, folder), host, settings);
            ClusterStore store = parts.add(ZooKeeperStore.connect(settings));
            LeaderLink nimbus = parts.add(new LeaderLink(conf));
            store.watchNimbuses(nimbus::follow);
            store.register(info);
            new Leftovers(settings, folder).endThoseWithAnotherKey();
            ProcessLauncher launcher = parts.add(new ProcessLauncher(settings, folder, bindTo));
            Supervisor supervisor = parts.add(new Supervisor(conf, info, bindTo, folder, nimbus, launcher));
            LOG.info("The supervisor {} offers the ports {} of {}", info.id(), info.ports(), host);
            return new SupervisorDaemon(parts, supervisor);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /**
     * Ends the workers of the supervisor with these settings, and returns how many there were. They get time to close
     * their tasks. If that supervisor is running, it launches them again.
     */
    public static int killWorkers(Map<String, Object> conf) {
        Settings settings = new Settings(conf);
        return new Leftovers(settings, DaemonFolder.locate(settings, NAME)).endAll();
    }

    /** Stops every worker, launches no more, and waits until they are gone. */
    public void stopWorkers() {
        supervisor.stopWorkers();
    }

    /** Stops supervising. Workers run on, unless {@code gale.supervisor.own.workers} is set. */
    @Override
    public void close() {
        parts.close();
    }
}
