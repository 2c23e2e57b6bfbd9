package io.gale.zookeeper;

import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.security.TrustedZooKeepers;
import java.util.List;

/** Which of an ensemble's servers to connect to, separated by commas, and what to show them. */
record Approach(String servers, Login login) {
    /**
     * Chooses by settings that list all of their host's {@link TrustedZooKeepers}, as a task's do. An ensemble with any
     * trusted server is reached through those alone: a topology still names servers that have since been replaced.
     */
    static Approach to(String servers, Settings settings) {
        List<String> trusted = KeyLocation.expected(settings).isPresent()
                ? TrustedZooKeepers.among(servers, settings.texts(TrustedZooKeepers.SETTING))
                : List.of();
        return trusted.isEmpty()
                ? new Approach(servers, Login.GUEST)
                : new Approach(String.join(",", trusted), Login.CLUSTER);
    }

    Session open(Settings settings) {
        return new Session(servers, settings, login);
    }
}
