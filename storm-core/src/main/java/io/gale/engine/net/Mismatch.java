package io.gale.engine.net;

import java.net.InetSocketAddress;

/** Two workers cannot talk until an operator acts. The message says all there is to know, so it has no stack. */
final class Mismatch extends Exception {
    private static final long serialVersionUID = 1;

    private Mismatch(InetSocketAddress peer, String what, String wayOut) {
        super(
                "Worker " + Transport.name(peer) + " " + what + ", so no tuple passes between them. " + wayOut,
                null,
                false,
                false);
    }

    static Mismatch version(InetSocketAddress peer, int peersVersion) {
        return new Mismatch(
                peer,
                "speaks wire version " + peersVersion + " and this worker version " + Protocol.VERSION,
                "Upgrade Gale on " + (peersVersion < Protocol.VERSION ? peer.getHostString() : "this worker's host")
                        + ", restart that host's supervisor, and run `storm kill_workers` there.");
    }

    static Mismatch noKeyHere(InetSocketAddress peer) {
        return new Mismatch(
                peer,
                "has a cluster's key and this worker has none",
                "Copy the key to this worker's host, and restart its supervisor.");
    }

    static Mismatch noKeyThere(InetSocketAddress peer) {
        return new Mismatch(
                peer,
                "does not answer in TLS, as if it had no key, and this worker has one",
                "Copy the cluster's key to " + peer.getHostString() + ", and restart its supervisor.");
    }

    static Mismatch otherKey(InetSocketAddress peer) {
        return new Mismatch(
                peer,
                "has a key that this worker does not trust",
                "Compare `storm key show` on both hosts, and copy the cluster's key to the one that lacks it.");
    }
}
