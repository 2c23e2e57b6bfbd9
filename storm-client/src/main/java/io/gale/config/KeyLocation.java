package io.gale.config;

import io.gale.boot.Installation;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Decides whether a process has the cluster's key, and where. It does not read the key. Any thread may use it. */
public final class KeyLocation {
    /** The setting, and the system property, that name the key file. */
    public static final String SETTING = "gale.key.file";

    /** The system property of a daemon or worker that began without a key, and so takes up none that appears. */
    public static final String KEYLESS = "gale.keyless";

    /** A process that has seen a key does not go on without it when the file goes. */
    private static final Set<Path> SEEN = ConcurrentHashMap.newKeySet();

    private KeyLocation() {}

    /**
     * Returns where the key is, or would be: at the setting, else at the system property, which is how a worker learns
     * of its host's key, else {@code cluster.key} in the conf folder. A relative path starts there too.
     */
    public static Path of(Settings settings) {
        return Installation.current().confDir().resolve(named(settings).orElse("cluster.key"));
    }

    /** Returns the key file if one is named or present, whether or not it can be used. */
    public static Optional<Path> expected(Settings settings) {
        Path file = of(settings);
        if (named(settings).isPresent()) {
            return Optional.of(file);
        }
        if (Boolean.getBoolean(KEYLESS)) {
            return Optional.empty();
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            SEEN.add(file);
        }
        return Optional.of(file).filter(SEEN::contains);
    }

    /** Makes the answer final for this process, so that a daemon's links agree with its ports for as long as it runs. */
    public static void settle(Settings settings) {
        if (expected(settings).isEmpty()) {
            System.setProperty(KEYLESS, "true");
        }
    }

    private static Optional<String> named(Settings settings) {
        return settings.optionalText(SETTING).or(() -> Optional.ofNullable(System.getProperty(SETTING)));
    }
}
