package io.gale.zookeeper;

import io.gale.config.ConfigException;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.security.Keyring;
import io.gale.security.TrustedZooKeepers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client of ZooKeeper that shows the cluster's key, if there is one. It connects in the background. Thread-safe. */
final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    /** Daemons that are started together need about this long to find each other. */
    private static final int SILENT_WAIT_MILLIS = 4_000;

    private final String servers;
    private final Settings settings;
    private final Optional<Access> access;
    private final CuratorFramework client;

    /** For servers that this host's own settings name. */
    Session(String servers, Settings settings) {
        this(servers, settings, Login.CLUSTER);
    }

    /** With a key, the nodes that it creates in Gale's own subtree are locked. */
    Session(String servers, Settings settings, Login login) {
        this.servers = servers;
        this.settings = settings;
        access = Keyring.of(settings).map(keyring -> new Access(keyring, login));
        ZKClientConfig config = ZooKeeperTls.clientConfig(settings);
        int sessionMillis = settings.integer("storm.zookeeper.session.timeout");
        client = CuratorFrameworkFactory.builder()
                .connectString(servers)
                .ensembleTracker(false)
                .defaultData(new byte[0])
                .dontUseContainerParents()
                .sessionTimeoutMs(sessionMillis)
                .connectionTimeoutMs(Math.min(settings.integer("storm.zookeeper.connection.timeout"), sessionMillis))
                .retryPolicy(new RetryNTimes(1, 100))
                .aclProvider(locking(within(rootOf(settings))))
                .zookeeperFactory((hosts, timeout, watcher, readOnly) -> {
                    ZooKeeper handle = new ZooKeeper(hosts, timeout, watcher, readOnly, config);
                    access.ifPresent(key -> key.use(handle));
                    return handle;
                })
                .build();
        client.start();
        access.ifPresent(key -> key.keyring().follow(this::isOpen, changed -> key.catchUp()));
    }

    /** Returns the cluster's own ZooKeeper, as {@code host:port} separated by commas. */
    static String serversOf(Settings settings) {
        int port = settings.integer("storm.zookeeper.port");
        List<String> hosts = settings.texts("storm.zookeeper.servers");
        if (hosts.isEmpty()) {
            throw new ConfigException("storm.zookeeper.servers must name at least one host.");
        }
        return hosts.stream().map(host -> host + ":" + port).collect(Collectors.joining(","));
    }

    /** Returns the top of Gale's own subtree. */
    static String rootOf(Settings settings) {
        return ZKPaths.makePath(settings.text("storm.zookeeper.root"), "gale");
    }

    /** Matches a node and all that is below it. */
    static Predicate<String> within(String top) {
        return path -> (path + "/").startsWith(top + "/");
    }

    /**
     * Returns this session once ZooKeeper answers. After {@code storm.zookeeper.connection.timeout}, closes it.
     *
     * @throws IOException with a message for the operator
     */
    Session connected() throws IOException {
        if (awaitConnection(settings.integer("storm.zookeeper.connection.timeout"))) {
            return this;
        }
        close();
        throw new IOException("Cannot reach ZooKeeper at " + servers + ". Start it (`storm dev-zookeeper` runs one"
                + " for this machine), or correct storm.zookeeper.servers and storm.zookeeper.port."
                + ZooKeeperTls.hint(settings));
    }

    CuratorFramework client() {
        return client;
    }

    /** Empty without a key. */
    Optional<Access> access() {
        return access;
    }

    /** Returns the ACL of one of Gale's nodes, which without a key is open. */
    List<ACL> lock() {
        return access.map(Access::lock).orElse(ZooDefs.Ids.OPEN_ACL_UNSAFE);
    }

    /** Locks the new nodes at these paths. Others, such as a root that is shared with Storm, are made open. */
    ACLProvider locking(Predicate<String> paths) {
        return new ACLProvider() {
            @Override
            public List<ACL> getDefaultAcl() {
                return ZooDefs.Ids.OPEN_ACL_UNSAFE;
            }

            @Override
            public List<ACL> getAclForPath(String path) {
                return paths.test(path) ? lock() : getDefaultAcl();
            }
        };
    }

    /** Explains that ZooKeeper has denied this session a node. */
    IOException lockedOut(String path) {
        if (access.filter(Access::isGuest).isPresent()) {
            return new IOException(path + " in ZooKeeper at " + servers + " is locked, and only the servers of this"
                    + " host's storm.yaml are shown the cluster's secret. If that secret has locked it, add them to "
                    + TrustedZooKeepers.SETTING + ", or see \"A topology's own ZooKeeper\" in docs/security.md.");
        }
        String remedy = access.map(key -> " against the key " + key.keyring().path()
                        + ". If this is the right cluster, copy its current key there.")
                .orElse(", and this process has no key. Copy the cluster's key to " + KeyLocation.of(settings)
                        + ", or run `storm key unlock` on a host that has it.");
        return new IOException(path + " in ZooKeeper at " + servers + " is locked" + remedy
                + " For a lost key, see docs/security.md.");
    }

    /** Runs Curator's methods, which declare Exception. */
    <T extends @Nullable Object> T attempt(Callable<T> operation) throws IOException {
        try {
            return operation.call();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for ZooKeeper");
        } catch (KeeperException.NoAuthException e) {
            throw lockedOut(Objects.requireNonNullElse(e.getPath(), "A node"));
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IOException("ZooKeeper at " + servers + " did not confirm it: " + e, e);
        }
    }

    /** Does the same, and waits out a loss of ZooKeeper. It has answered before, so that is no reason to give up. */
    <T extends @Nullable Object> T persist(Callable<T> operation) throws IOException {
        return attempt(() -> {
            while (true) {
                try {
                    return operation.call();
                } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException away) {
                    client.blockUntilConnected();
                }
            }
        });
    }

    private boolean isOpen() {
        return client.getState() != CuratorFrameworkState.STOPPED;
    }

    @Override
    public void close() {
        client.close();
    }

    private boolean awaitConnection(int millis) {
        try {
            if (client.blockUntilConnected(Math.max(1, Math.min(millis, SILENT_WAIT_MILLIS)), TimeUnit.MILLISECONDS)) {
                return true;
            }
            int rest = millis - SILENT_WAIT_MILLIS;
            if (rest <= 0) {
                return false;
            }
            LOG.warn("No answer from ZooKeeper at {}. Trying for {} s more.", servers, rest / 1000);
            return client.blockUntilConnected(rest, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
