package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's key as one ZooKeeper client uses it. The client logs in with every key of the file, also the retired
 * ones, and locks nodes with the one in use. So hosts that are one step of a replacement apart open each other's nodes,
 * and no node is left behind by a replacement that nothing was running to see. Thread-safe.
 */
final class Access {
    private static final String SCHEME = "digest";

    private final Keyring keyring;
    private final Login form;

    // Guarded by this.
    private final Set<String> sent = new HashSet<>();
    private @Nullable ZooKeeper handle;
    private KeyFile file;

    Access(Keyring keyring, Login form) {
        this.form = form;
        this.keyring = keyring.asMember();
        file = keyring.refresh().file();
    }

    /** Returns whether some key of some Gale has locked a node. */
    static boolean isOfAnyGale(List<ACL> acl) {
        return acl.stream()
                .map(ACL::getId)
                .anyMatch(id -> id.getScheme().equals(SCHEME) && id.getId().startsWith(Login.USER_PREFIX));
    }

    Keyring keyring() {
        return keyring;
    }

    boolean isGuest() {
        return form == Login.GUEST;
    }

    /** Logs in on the handle of a new session. */
    synchronized void use(ZooKeeper fresh) {
        handle = fresh;
        sent.clear();
        catchUp();
    }

    /** Logs in with the keys that are new. ZooKeeper hears of them before any later request. */
    synchronized void catchUp() {
        file = keyring.latest().file();
        ZooKeeper current = handle;
        if (current == null) {
            return;
        }
        boolean missedAStep = !sent.isEmpty() && !sent.contains(login(file.keyInUse()));
        // A server that is trusted now may hold nodes from when it was not.
        Stream.concat(logins(form), logins(Login.GUEST))
                .filter(sent::add)
                .forEach(login -> current.addAuthInfo(SCHEME, login.getBytes(UTF_8)));
        if (missedAStep) {
            reconnect(current);
        }
    }

    /** Returns the ACL of a locked node. */
    synchronized List<ACL> lock() {
        catchUp();
        return aclOf(login(file.keyInUse()));
    }

    /** Returns whether a node is locked as it should be. One that a host further on has locked is not turned back. */
    synchronized boolean isCurrent(List<ACL> acl) {
        return acl.equals(lock()) || acl.equals(aclOf(login(file.newest())));
    }

    /** Returns whether one of this cluster's keys, past or present, has locked a node. */
    synchronized boolean isOurs(List<ACL> acl) {
        return logins(form).map(Access::aclOf).anyMatch(acl::containsAll);
    }

    /** ZooKeeper drops the events of nodes that a session cannot read. Curator reads all again when it reconnects. */
    private static void reconnect(ZooKeeper handle) {
        try {
            handle.getTestable().closeSocket();
        } catch (IOException closedAlready) {
            // Then it is reconnecting anyway.
        }
    }

    private Stream<String> logins(Login as) {
        return Stream.concat(
                file.keys().stream().map(key -> as.of(key.id(), secretOf(key))),
                file.retired().stream().map(key -> as.of(key.id(), key.zooKeeperSecret())));
    }

    private String login(Key key) {
        return form.of(key.id(), secretOf(key));
    }

    private static String secretOf(Key key) {
        return requireNonNull(key.member()).zooKeeperSecret();
    }

    /** ZooKeeper asks whether the list contains null, which that of {@code List.of} does not allow. */
    private static List<ACL> aclOf(String login) {
        try {
            Id id = new Id(SCHEME, DigestAuthenticationProvider.generateDigest(login));
            return new ArrayList<>(List.of(new ACL(ZooDefs.Perms.ALL, id)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
