package org.apache.storm.utils;

import io.gale.client.Endpoints;
import io.gale.client.Endpoints.Connection;
import io.gale.client.Leader;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.storm.Config;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * A connection to Nimbus, for one thread at a time.
 *
 * <pre>{@code
 * try (NimbusClient nimbus = NimbusClient.Builder.withConf(conf).build()) {
 *     nimbus.getClient().killTopology("word-count");
 * }
 * }</pre>
 *
 * <p>Timeouts are in milliseconds and bound the wait for each reply. A cluster is one trust domain, so {@code asUser}
 * changes nothing.
 */
public class NimbusClient implements AutoCloseable {
    private static final Deque<LocalOverride> OVERRIDES = new ConcurrentLinkedDeque<>();

    /** Whether calls go to a cluster in this process. */
    public final boolean isLocal;

    private final @Nullable Dialer dialer;
    private volatile @Nullable Connection connection;
    private volatile Nimbus.Iface client;

    /** Connects to this host, leader or not, at {@code nimbus.thrift.port}. */
    public NimbusClient(Map<String, Object> conf, String host) throws TTransportException {
        this(conf, host, null, null, null);
    }

    /** Connects to this host, leader or not. */
    public NimbusClient(Map<String, Object> conf, String host, int port, @Nullable Integer timeout)
            throws TTransportException {
        this(conf, host, port, timeout, null);
    }

    /** Connects to this host, leader or not. */
    public NimbusClient(
            Map<String, Object> conf,
            String host,
            @Nullable Integer port,
            @Nullable Integer timeout,
            @Nullable String asUser)
            throws TTransportException {
        this(conf, host, port, timeout, asUser, false);
    }

    /** Connects to this host, leader or not. Asking for Storm's TLS is refused. */
    public NimbusClient(
            Map<String, Object> conf,
            String host,
            @Nullable Integer port,
            @Nullable Integer timeout,
            @Nullable String asUser,
            boolean useTls)
            throws TTransportException {
        this(toHost(checked(conf, timeout, useTls), host, port));
    }

    private NimbusClient(Dialer dialer) throws TTransportException {
        Connection opened = dialer.dial();
        this.isLocal = false;
        this.dialer = dialer;
        this.connection = opened;
        this.client = new Nimbus.Client(opened.protocol());
    }

    private NimbusClient(Nimbus.Iface local) {
        this.isLocal = true;
        this.dialer = null;
        this.client = local;
    }

    /** Whether a {@link LocalOverride} is open. */
    public static boolean isLocalOverride() {
        return !OVERRIDES.isEmpty();
    }

    /** Runs the action against the leader that storm.yaml leads to. */
    public static void withConfiguredClient(WithNimbus action) throws Exception {
        withConfiguredClient(action, Map.of());
    }

    /** Runs the action against the leader. */
    public static void withConfiguredClient(WithNimbus action, Map<String, Object> conf) throws Exception {
        try (NimbusClient nimbus = getConfiguredClient(conf)) {
            action.run(nimbus.getClient());
        }
    }

    /** Connects to the leader, as {@link Builder#build} does. */
    public static NimbusClient getConfiguredClient(Map<String, Object> conf) {
        return Builder.withConf(conf).build();
    }

    /** Connects to the leader, as {@link Builder#build} does. */
    public static NimbusClient getConfiguredClient(Map<String, Object> conf, @Nullable Integer timeout) {
        return Builder.withConf(conf).withTimeout(timeout).build();
    }

    /** Connects to the leader, as {@link Builder#build} does. */
    public static NimbusClient getConfiguredClientAs(Map<String, Object> conf, @Nullable String asUser) {
        return getConfiguredClient(conf);
    }

    /** Connects to the leader, as {@link Builder#build} does. */
    public static NimbusClient getConfiguredClientAs(
            Map<String, Object> conf, @Nullable String asUser, @Nullable Integer timeout) {
        return getConfiguredClient(conf, timeout);
    }

    /** The calls that Nimbus serves. */
    public Nimbus.Iface getClient() {
        return client;
    }

    /** Replaces the connection. Call {@link #getClient} again afterwards. */
    public synchronized void reconnect() {
        if (dialer != null) {
            close();
            try {
                Connection opened = dialer.dial();
                connection = opened;
                client = new Nimbus.Client(opened.protocol());
            } catch (TTransportException e) {
                throw new RuntimeException(e);
            }
        }
    }

    @Override
    public void close() {
        Connection open = connection;
        if (open != null) {
            open.close();
        }
    }

    private static Dialer toHost(Map<String, Object> conf, String host, @Nullable Integer port) {
        int actualPort = port != null ? port : new Settings(conf).integer(Config.NIMBUS_THRIFT_PORT);
        return () -> Endpoints.openAsMember(conf, host, actualPort);
    }

    /** A caller who asks for a protected connection must not get a plain one. */
    private static Map<String, Object> checked(Map<String, Object> conf, @Nullable Integer timeout, boolean useTls) {
        Map<String, Object> all = new HashMap<>(conf);
        if (timeout != null) {
            all.put(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS, timeout);
        }
        if (useTls) {
            all.put(Config.NIMBUS_THRIFT_CLIENT_USE_TLS, true);
        }
        ConfigRules.check(all);
        return all;
    }

    private interface Dialer {
        Connection dial() throws TTransportException;
    }

    /** Something to do with a connection that is opened and closed for it. */
    public interface WithNimbus {
        /** Makes the calls. */
        void run(Nimbus.Iface client) throws Exception;
    }

    /** Gathers the options of a connection. */
    public static class Builder {
        private final Map<String, Object> conf;
        private @Nullable Integer timeout;

        private Builder(Map<String, Object> conf) {
            this.conf = conf;
        }

        /** Starts from these settings. Those that it lacks come from storm.yaml and the {@code -c} options. */
        public static Builder withConf(Map<String, Object> conf) {
            return new Builder(conf);
        }

        /** Changes nothing. */
        public Builder asUser(@Nullable String user) {
            return this;
        }

        /** How long each call waits for its reply, in place of {@code storm.thrift.socket.timeout.ms}. */
        public Builder withTimeout(@Nullable Integer timeout) {
            this.timeout = timeout;
            return this;
        }

        /** Changes nothing: daemons connect as everyone does. */
        public Builder forDaemon() {
            return this;
        }

        /** Connects to this host, leader or not. */
        public NimbusClient buildWithNimbusHostPort(String host, @Nullable Integer port) throws TTransportException {
            return new NimbusClient(toHost(fullConf(), host, port));
        }

        /**
         * Connects to the leader, or to the cluster in this process while a {@link LocalOverride} is open.
         *
         * @throws NimbusLeaderNotFoundException if no leader is found within a few seconds
         */
        public NimbusClient build() {
            LocalOverride override = OVERRIDES.peekLast();
            if (override != null) {
                return new NimbusClient(override.nimbus);
            }
            Map<String, Object> fullConf = fullConf();
            try {
                return new NimbusClient(() -> Leader.connect(fullConf));
            } catch (TTransportException e) {
                throw new NimbusLeaderNotFoundException(e);
            }
        }

        private Map<String, Object> fullConf() {
            Map<String, Object> all = ConfigFiles.load();
            all.putAll(conf);
            return checked(all, timeout, false);
        }
    }

    /** While it is open, the clients and submitters of this process talk to the given Nimbus. The newest one wins. */
    public static final class LocalOverride implements AutoCloseable {
        private final Nimbus.Iface nimbus;

        public LocalOverride(Nimbus.Iface nimbus) {
            this.nimbus = nimbus;
            OVERRIDES.addLast(this);
        }

        @Override
        public void close() throws Exception {
            OVERRIDES.remove(this);
        }
    }
}
