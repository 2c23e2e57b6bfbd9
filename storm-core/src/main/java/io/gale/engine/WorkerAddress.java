package io.gale.engine;

import java.net.InetSocketAddress;

/** Where a worker listens for its peers. */
public record WorkerAddress(String host, int port) {
    InetSocketAddress unresolved() {
        return InetSocketAddress.createUnresolved(host, port);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
