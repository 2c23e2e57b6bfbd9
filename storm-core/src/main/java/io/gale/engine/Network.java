package io.gale.engine;

import io.gale.engine.net.Medium;
import io.gale.security.Keyring;
import java.net.InetAddress;
import java.util.Optional;

/** What a cluster's workers talk over. */
public final class Network {
    private final Medium medium;

    Network(Medium medium) {
        this.medium = medium;
    }

    /** Real sockets. A worker listens on this address alone. With a key, it talks only to peers that have it too. */
    public static Network tcp(InetAddress bindTo, Optional<Keyring> key) {
        return new Network(new Medium.Tcp(bindTo, key.map(Keyring::asMember)));
    }

    /** Channels within this JVM, which bind no port. Only workers that are given the same instance find each other. */
    public static Network inProcess() {
        return new Network(new Medium.InProcess());
    }

    Medium medium() {
        return medium;
    }
}
