package io.gale.engine;

import io.gale.engine.net.Medium;
import java.net.InetAddress;

/** What a cluster's workers talk over. */
public final class Network {
    private final Medium medium;

    Network(Medium medium) {
        this.medium = medium;
    }

    /** Real sockets. A worker listens on this address alone. */
    public static Network tcp(InetAddress bindTo) {
        return new Network(new Medium.Tcp(bindTo));
    }

    /** Channels within this JVM, which bind no port. Only workers that are given the same instance find each other. */
    public static Network inProcess() {
        return new Network(new Medium.InProcess());
    }

    Medium medium() {
        return medium;
    }
}
