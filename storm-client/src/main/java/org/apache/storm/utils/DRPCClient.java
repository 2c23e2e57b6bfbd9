package org.apache.storm.utils;

import io.gale.client.Endpoints;
import io.gale.client.Endpoints.Connection;
import io.gale.client.KeyMismatchException;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.security.Credentials;
import io.gale.security.Keyring;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import org.apache.storm.Config;
import org.apache.storm.ILocalDRPC;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls DRPC functions, one call at a time. Give each thread a client of its own to make calls side by side.
 *
 * <pre>{@code
 * try (DRPCClient client = new DRPCClient("drpc-host", 3772)) {
 *     String reach = client.execute("reach", url);
 * }
 * }</pre>
 *
 * <p>A server with a cluster's key takes only callers whose settings name a credential in {@code gale.key.file}.
 *
 * <p>After a {@link TTransportException}, the next call connects again. No call is ever repeated.
 */
public class DRPCClient implements DistributedRPC.Iface, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DRPCClient.class);
    private static final Deque<LocalOverride> OVERRIDES = new ConcurrentLinkedDeque<>();
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(10);

    private final Map<String, Object> conf;
    private final String host;
    private final int port;
    private final Duration timeout;
    private final @Nullable ILocalDRPC local;

    /** Null after a failure. Not guarded, so that another thread can end a call by closing the client. */
    private volatile @Nullable Connection connection;

    private volatile boolean closed;

    /** Whether the key file has changed since the connection was made. Guarded by this. */
    private BooleanSupplier keyChanged = () -> false;

    /** Connects with the settings of storm.yaml. */
    public DRPCClient(String host, int port) throws TTransportException {
        this(ConfigFiles.load(), host, port, null);
    }

    /** Connects. A call waits until the server answers or times it out. */
    public DRPCClient(Map<String, Object> conf, String host, int port) throws TTransportException {
        this(conf, host, port, null);
    }

    /** Connects. A call waits for at most this many milliseconds, unless the timeout is null or 0. */
    public DRPCClient(Map<String, Object> conf, String host, int port, @Nullable Integer timeout)
            throws TTransportException {
        ConfigRules.check(conf);
        LocalOverride override = OVERRIDES.peekLast();
        this.conf = conf;
        this.host = host;
        this.port = port;
        this.timeout = Duration.ofMillis(timeout == null ? 0 : timeout);
        this.local = override == null ? null : override.server;
        this.connection = local == null ? connect() : null;
    }

    /** Whether a {@link LocalOverride} is open. */
    public static boolean isLocalOverride() {
        return !OVERRIDES.isEmpty();
    }

    /** Returns the service id of the open {@link LocalOverride}'s server, or null if there is none. */
    public static @Nullable String getOverrideServiceId() {
        LocalOverride override = OVERRIDES.peekLast();
        return override == null ? null : override.server.getServiceId();
    }

    /**
     * Connects to one of {@code drpc.servers}, trying them in random order. Settings that are not given come from
     * storm.yaml.
     *
     * @throws IllegalStateException if {@code drpc.servers} is not set
     */
    public static DRPCClient getConfiguredClient(Map<String, Object> conf) throws TTransportException {
        Map<String, Object> all = ConfigFiles.load();
        all.putAll(conf);
        Settings settings = new Settings(all);
        int port = settings.integer(Config.DRPC_PORT);
        List<String> hosts =
                new ArrayList<>(isLocalOverride() ? List.of("localhost") : settings.texts(Config.DRPC_SERVERS));
        if (hosts.isEmpty()) {
            throw new IllegalStateException("No DRPC server is known. Set " + Config.DRPC_SERVERS + ".");
        }
        Collections.shuffle(hosts);
        for (String host : hosts.subList(1, hosts.size())) {
            try {
                return new DRPCClient(all, host, port);
            } catch (TTransportException e) {
                LOG.warn("{} Trying another.", e.getMessage());
            }
        }
        return new DRPCClient(all, hosts.get(0), port);
    }

    /** Returns the server's host. */
    public String getHost() {
        return host;
    }

    /** Returns the server's port. */
    public int getPort() {
        return port;
    }

    /**
     * Calls a function and waits for its result.
     *
     * @throws DRPCExecutionException if the request was refused, failed or timed out; its message says why
     */
    @Override
    public String execute(String function, String args)
            throws TException, DRPCExecutionException, AuthorizationException {
        return local != null ? local.execute(function, args) : executeRemotely(function, args);
    }

    /** Returns the calls that the server takes. */
    public DistributedRPC.Iface getClient() {
        return local != null ? local : this::executeRemotely;
    }

    /** Drops the connection, so that the next call makes a new one, even if the client was closed. */
    public void reconnect() {
        disconnect();
        closed = false;
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }

    private synchronized String executeRemotely(String function, String args) throws TException {
        if (keyChanged.getAsBoolean()) {
            disconnect(); // between calls, or the server would do it during one when the old key is retired
        }
        Connection open = connection;
        if (open == null && !closed) {
            open = connect();
            connection = open;
        }
        try {
            if (open == null || closed) {
                throw new TTransportException(TTransportException.NOT_OPEN, "The DRPC client is closed.");
            }
            return new DistributedRPC.Client(open.protocol()).execute(function, args);
        } catch (TTransportException | TApplicationException e) {
            disconnect(); // or a late reply would answer the next call
            throw e;
        }
    }

    private synchronized Connection connect() throws TTransportException {
        Optional<Keyring> key = Keyring.of(conf);
        Optional<Credentials> presented = key.map(Keyring::refresh);
        keyChanged = () -> !key.map(Keyring::latest).equals(presented);
        try {
            return Endpoints.open(conf, host, port).replyTimeout(timeout).probeEvery(PROBE_INTERVAL);
        } catch (KeyMismatchException e) {
            throw e;
        } catch (TTransportException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            String reason = cause instanceof UnknownHostException ? "unknown host" : cause.getMessage();
            throw new TTransportException(
                    e.getType(), "Cannot reach the DRPC server " + host + ":" + port + " (" + reason + ").", cause);
        }
    }

    private void disconnect() {
        Connection open = connection;
        connection = null;
        if (open != null) {
            open.close();
        }
    }

    /** While it is open, new clients and spouts of this process use the given server. The newest one wins. */
    public static class LocalOverride implements AutoCloseable {
        private final ILocalDRPC server;

        /** Opens the override. */
        public LocalOverride(ILocalDRPC server) {
            this.server = server;
            OVERRIDES.addLast(this);
        }

        @Override
        public void close() throws Exception {
            OVERRIDES.remove(this);
        }
    }
}
