package org.apache.storm;

import io.gale.boot.EngineLoader;
import io.gale.drpc.LocalServer;
import io.gale.drpc.LocalServers;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.thrift.TException;

/**
 * A DRPC server for topologies on a {@code LocalCluster}. It binds no port and starts no thread, and has the limits
 * and timeouts of a real server with the same settings.
 *
 * <pre>{@code
 * try (LocalDRPC drpc = new LocalDRPC(); LocalCluster cluster = new LocalCluster()) {
 *     cluster.submitTopology("demo", new Config(), builder.createLocalTopology(drpc));
 *     String answer = drpc.execute("exclamation", "hello");
 * }
 * }</pre>
 */
public class LocalDRPC implements ILocalDRPC {
    private final LocalServer server = EngineLoader.service(LocalServer.class);
    private final String serviceId = LocalServers.register(server);

    /** Starts a server with the settings of {@code Utils.readStormConfig()}. */
    public LocalDRPC() {}

    /** Does the same. The server registers no metrics. */
    public LocalDRPC(StormMetricsRegistry metricsRegistry) {}

    @Override
    public String getServiceId() {
        return serviceId;
    }

    /** Calls a function and waits for its result. */
    @Override
    public String execute(String function, String args)
            throws DRPCExecutionException, AuthorizationException, TException {
        return server.execute(function, args);
    }

    @Override
    public DRPCRequest fetchRequest(String function) throws AuthorizationException, TException {
        return server.fetchRequest(function);
    }

    @Override
    public void result(String id, String result) throws AuthorizationException, TException {
        server.result(id, result);
    }

    @Override
    public void failRequest(String id) throws AuthorizationException, TException {
        server.failRequest(id);
    }

    @Override
    public void failRequestV2(String id, DRPCExecutionException cause) throws AuthorizationException, TException {
        server.failRequestV2(id, cause);
    }

    /** Fails the calls that are waiting, and all later ones. */
    @Override
    public void close() {
        LocalServers.unregister(serviceId);
        server.close();
    }

    @Override
    public void shutdown() {
        close();
    }
}
