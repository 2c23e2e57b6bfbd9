package io.gale.security;

import io.gale.config.ConfigException;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A key file as it is now. The file is read again for each handshake, and each second while anything follows it, so a
 * key is replaced under running processes. A file that has gone or is half copied leaves the last good one in force: a
 * process that has had a key never goes on without one. Any thread may use it.
 */
public final class Keyring {
    /** The setting, and the system property, that name the key file. */
    public static final String FILE = KeyLocation.SETTING;

    private static final Logger LOG = LoggerFactory.getLogger(Keyring.class);
    private static final long POLL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Clients come and go with their settings, and share one set of TLS sessions for each file. */
    private static final Map<Path, Keyring> BY_FILE = new ConcurrentHashMap<>();

    private final Path path;
    private final Set<Follower> followers = ConcurrentHashMap.newKeySet();

    // Guarded by this.
    private Credentials credentials;
    private String complaint = "";
    private boolean polling;

    private Keyring(Path path) {
        this.path = path;
        credentials = prepare(KeyFile.read(path));
    }

    /** Returns where the key is, or would be. */
    public static Path location(Map<String, ?> conf) {
        return KeyLocation.of(new Settings(conf));
    }

    /**
     * Returns the key that goes with these settings, if there is one.
     *
     * @throws ConfigException if a key is named or present, and cannot be used
     */
    public static Optional<Keyring> of(Map<String, ?> conf) {
        return of(new Settings(conf));
    }

    /** Does the same. */
    public static Optional<Keyring> of(Settings settings) {
        return KeyLocation.expected(settings).map(Keyring::at);
    }

    /**
     * Returns the key in a file.
     *
     * @throws ConfigException if it cannot be used
     */
    public static Keyring at(Path file) {
        return BY_FILE.computeIfAbsent(file.toAbsolutePath(), Keyring::new);
    }

    /** Returns the file. */
    public Path path() {
        return path;
    }

    /**
     * Returns this key, for a use that needs the cluster's own.
     *
     * @throws ConfigException if it is a DRPC caller's credential
     */
    public Keyring asMember() {
        if (!latest().file().isMember()) {
            throw new ConfigException(path + " is a DRPC caller's credential, which can only call functions. Set "
                    + FILE + " to the cluster's key.");
        }
        return this;
    }

    /** Reads the file, and returns what is in force. */
    public synchronized Credentials refresh() {
        try {
            KeyFile read = KeyFile.read(path);
            if (credentials.file().isMember() && !read.isMember()) {
                throw new ConfigException(path + " has become a DRPC caller's credential. Put the cluster's key back.");
            }
            if (!read.equals(credentials.file())) {
                credentials = prepare(read);
                LOG.info("{} has changed. It holds {}, and {} is in use", path, read.keys(), read.keyInUse());
            }
            complaint = "";
        } catch (ConfigException e) {
            String problem = String.valueOf(e.getMessage());
            if (!problem.equals(complaint)) {
                LOG.warn("The key that was read before stays in force. {}", problem);
            }
            complaint = problem;
        }
        return credentials;
    }

    /** Returns what is in force, without reading the file. It is at most a second old while anything follows. */
    public synchronized Credentials latest() {
        return credentials;
    }

    /**
     * Tells of the credentials within a second, and then of each change, for as long as that is wanted. Both are called
     * on the key's own thread, and must not block. An action that throws is called again a second later.
     */
    public synchronized void follow(BooleanSupplier wanted, Consumer<Credentials> action) {
        followers.add(new Follower(wanted, action));
        if (!polling) {
            polling = true;
            Thread thread = new Thread(this::poll, "gale-key");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void poll() {
        while (isFollowed()) {
            LockSupport.parkNanos(POLL_NANOS);
            followers.removeIf(follower -> !follower.wanted.getAsBoolean());
            if (!followers.isEmpty()) {
                Credentials now = refresh();
                followers.forEach(follower -> follower.tell(now));
            }
        }
    }

    private synchronized boolean isFollowed() {
        polling = !followers.isEmpty();
        return polling;
    }

    private Credentials prepare(KeyFile file) {
        try {
            return new Credentials(file);
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            throw KeyFile.damaged(path);
        }
    }

    private static final class Follower {
        private final BooleanSupplier wanted;
        private final Consumer<Credentials> action;

        /** Owned by the key's thread. */
        private Optional<Credentials> told = Optional.empty();

        Follower(BooleanSupplier wanted, Consumer<Credentials> action) {
            this.wanted = wanted;
            this.action = action;
        }

        void tell(Credentials now) {
            try {
                if (!told.equals(Optional.of(now))) {
                    action.accept(now);
                    told = Optional.of(now);
                }
            } catch (RuntimeException e) {
                LOG.warn("Cannot act on the changed key yet: {}", e.toString());
            }
        }
    }
}
