package io.gale.drpc;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one spout task subscribed to one server. */
public interface RequestSource extends AutoCloseable {
    /**
     * Starts to subscribe, without waiting for the server.
     *
     * @param wake run on any thread when requests arrive or there is a new feed
     * @param mismatch told once, on any thread, of a server that is up but will not serve until an operator acts
     */
    static RequestSource open(
            Map<String, Object> conf,
            ServerAddress address,
            String function,
            Runnable wake,
            Consumer<Throwable> mismatch) {
        if (!address.isLocal()) {
            return RemoteSource.start(conf, address, function, wake, mismatch);
        }
        LocalServer server = LocalServers.find(address.host());
        if (server == null) {
            throw new IllegalStateException("The spout of '" + function + "' was made for a LocalDRPC that is closed or"
                    + " in another process. For a real cluster, use createRemoteTopology() or DRPCSpout(function).");
        }
        return new Local(address, new Feed(receiver -> server.subscribe(function, receiver), wake));
    }

    /** Returns the server's address. */
    ServerAddress server();

    /** Returns the present subscription, or null while the server is out of reach. */
    @Nullable
    Feed feed();

    @Override
    void close();

    /** A {@code LocalDRPC} is never out of reach. */
    record Local(ServerAddress server, Feed feed) implements RequestSource {
        @Override
        public void close() {
            feed.close();
        }
    }
}
