package io.gale.check;

import io.gale.boot.WebServers;
import io.gale.check.Finding.Kind;
import io.gale.config.ConfigException;
import io.gale.config.ConfigRules;
import io.gale.config.Exposure;
import io.gale.config.JvmOptions;
import io.gale.config.KeyLocation;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What there is to say about one file of settings. It repeats no value that could be a secret. */
final class SettingsCheck {
    static final String NO_EFFECT = "It has no effect in Gale.";

    private final String source;
    private final Map<String, String> refused;
    private final Map<String, Object> accepted;

    SettingsCheck(String source, Map<String, Object> conf) {
        this.source = source;
        refused = ConfigRules.problems(conf);
        accepted = new HashMap<>(conf);
        accepted.keySet().removeAll(refused.keySet());
    }

    /** Returns the classes that Gale would load because of these settings. */
    Set<String> classes() {
        return Plugins.namedIn(accepted).keySet().stream()
                .map(ClassFile::slashed)
                .collect(Collectors.toSet());
    }

    /** Takes the classes of the jar, which are none if the file is checked alone. */
    List<Finding> findings(Set<String> bundled) {
        List<Finding> found = new ArrayList<>();
        refused.forEach((key, why) -> found.add(Finding.obstacle(Kind.SETTING, key, why, "")));
        ConfigRules.ignoredKeys(accepted).forEach(key -> found.add(Finding.note(Kind.SETTING, key, NO_EFFECT, "")));
        JvmOptions.retiredIn(accepted)
                .forEach((key, flags) -> found.add(Finding.note(
                        Kind.SETTING, key, "Java has dropped " + String.join(" ", flags) + ", so Gale does too.", "")));
        Plugins.namedIn(accepted)
                .forEach((name, key) -> missingClass(key, name, bundled).ifPresent(found::add));
        return found.stream().map(finding -> finding.in(List.of(source))).toList();
    }

    /** For a cluster's file: what it asks for that takes a key. One that it names need not be on this machine. */
    List<Finding> wantOfKey(Path file) {
        Settings settings = new Settings(accepted);
        Path beside = file.resolveSibling(KeyLocation.of(new Settings(Map.of())).getFileName());
        if (KeyLocation.expected(settings).isPresent() || Files.exists(beside)) {
            return List.of();
        }
        List<Finding> found = new ArrayList<>();
        try {
            Exposure.bindAddress(accepted);
        } catch (ConfigException e) {
            found.add(Finding.obstacle(Kind.SETTING, "Key or trusted network", String.valueOf(e.getMessage()), ""));
        }
        WebServers.askingForHttps(accepted).forEach(key -> found.add(wantsHttps(key)));
        return found.stream().map(finding -> finding.in(List.of(source))).toList();
    }

    private static Finding wantsHttps(String key) {
        return Finding.obstacle(
                Kind.SETTING,
                key,
                "It asks for HTTPS, which the UI serves only with the cluster's key.",
                "Make one with `storm key create`, or remove the setting if you can run without HTTPS.");
    }

    private static Optional<Finding> missingClass(String key, String className, Set<String> bundled) {
        String name = ClassFile.slashed(className);
        boolean forTopologies = key.matches("(client|topology|storm\\.topology)\\..*");
        // This process has the daemons' class path.
        if (ClassLoader.getSystemResource(name + ".class") != null || (forTopologies && bundled.contains(name))) {
            return Optional.empty();
        }
        boolean storms = StormNames.isStorms(name) && StormNames.isCore(name);
        String wayRound = storms
                ? WaysRound.of(className)
                : "Put its jar in " + (forTopologies ? "extlib or bundle it" : "extlib-daemon")
                        + ", or remove the setting.";
        return Optional.of(
                Finding.obstacle(Kind.SETTING, key, "It names " + className + ", which Gale lacks.", wayRound)
                        .blocking(storms || !forTopologies || !bundled.isEmpty()));
    }
}
