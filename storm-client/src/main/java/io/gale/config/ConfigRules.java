package io.gale.config;

import io.gale.config.Setting.Effect;
import io.gale.config.Setting.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the table of known settings, {@code settings.txt}. A key that is not in it is the user's own. */
public final class ConfigRules {
    /** The transport and the authorizer that let everyone in, so naming them asks for no protection. */
    private static final Set<Object> OPEN_TO_ALL = Set.of(
            "org.apache.storm.security.auth.SimpleTransportPlugin",
            "org.apache.storm.security.auth.authorizer.NoopAuthorizer");

    private ConfigRules() {}

    /**
     * Checks a cluster's or a topology's settings.
     *
     * @throws ConfigException for a value of the wrong type, or one that asks for protection that Gale cannot give
     */
    public static void check(Map<String, ?> conf) {
        SortedMap<String, String> problems = problems(conf);
        if (!problems.isEmpty()) {
            String first = Objects.requireNonNull(problems.remove(problems.firstKey()));
            throw new ConfigException(
                    problems.isEmpty()
                            ? first
                            : first + " (Also refused: " + String.join(", ", problems.keySet()) + ")");
        }
    }

    /** Why {@link #check} would refuse each setting that it would refuse. */
    public static SortedMap<String, String> problems(Map<String, ?> conf) {
        SortedMap<String, String> problems = new TreeMap<>();
        conf.forEach((key, value) -> {
            try {
                Setting.named(key).ifPresent(setting -> check(setting, value));
            } catch (ConfigException e) {
                problems.put(key, String.valueOf(e.getMessage()));
            }
        });
        return problems;
    }

    /** Whether the key is Storm's or Gale's, and not the user's own. */
    public static boolean knows(String key) {
        return Setting.named(key).isPresent();
    }

    /** Whether turning the setting on asks for protection that Gale cannot give. */
    public static boolean mayRefuse(String key) {
        return Setting.has(key, Effect.REFUSED);
    }

    /** Whether no value of the setting has any effect. */
    public static boolean ignores(String key) {
        return Setting.has(key, Effect.IGNORED);
    }

    /**
     * Checks those of a component's own settings that take effect.
     *
     * @throws ConfigException for a value of the wrong type
     */
    public static void checkComponent(Map<String, ?> componentConf) {
        componentConf.forEach((key, value) -> Setting.named(key)
                .filter(setting -> value != null && setting.effect() == Effect.USED && setting.scope() != Scope.GLOBAL)
                .ifPresent(setting -> Settings.typed(key, setting.type(), value)));
    }

    /** Storm's settings that are changed from their defaults here, but that Gale does not act on. Sorted. */
    public static List<String> ignoredKeys(Map<String, ?> conf) {
        return sortedKeys(conf, setting -> isIgnored(setting, conf.get(setting.key())));
    }

    /** The {@link #ignoredKeys}, then the JVM flags that are left out, for a warning. */
    public static List<String> withoutEffect(Map<String, ?> conf) {
        List<String> named = new ArrayList<>(ignoredKeys(conf));
        JvmOptions.retiredIn(conf).forEach((key, flags) -> named.add(String.join(" ", flags) + " (in " + key + ")"));
        return named;
    }

    /** A component's own settings that have no effect: ignored ones, and those that only a topology can have. */
    public static List<String> ignoredComponentKeys(Map<String, ?> topologyConf, Map<String, ?> componentConf) {
        return sortedKeys(componentConf, setting -> {
            Object own = componentConf.get(setting.key());
            if (setting.scope() != Scope.GLOBAL) {
                return isIgnored(setting, own);
            }
            Object inherited = topologyConf.get(setting.key());
            boolean differs = inherited == null ? setting.isChangedBy(own) : own != null && !own.equals(inherited);
            return differs && setting.effect() != Effect.ACCEPTED;
        });
    }

    /** What a component's {@code open} or {@code prepare} sees, in a new mutable map. */
    public static Map<String, Object> componentOverlay(Map<String, ?> topologyConf, Map<String, ?> componentConf) {
        Map<String, Object> overlay = new HashMap<>(topologyConf);
        componentConf.forEach((key, value) -> {
            if (Setting.named(key).map(Setting::scope).orElse(Scope.COMPONENT) == Scope.COMPONENT) {
                overlay.put(key, value);
            }
        });
        return overlay;
    }

    private static void check(Setting setting, @Nullable Object value) {
        if (value == null) {
            return;
        }
        setting.type().check(setting.key(), value);
        if (setting.effect() == Effect.REFUSED && setting.isChangedBy(value) && !OPEN_TO_ALL.contains(value)) {
            throw new ConfigException("The setting " + setting.key()
                    + " asks for protection that Gale cannot give in that form. TLS, logins and ZooKeeper's ACLs come"
                    + " from the cluster's key instead: see docs/security.md and `storm key create`. Remove the"
                    + " setting only if that is enough.");
        }
    }

    private static boolean isIgnored(Setting setting, @Nullable Object value) {
        return setting.effect() == Effect.IGNORED && setting.isChangedBy(value);
    }

    private static List<String> sortedKeys(Map<String, ?> conf, Predicate<Setting> wanted) {
        Stream<Setting> known = conf.keySet().stream().flatMap(key -> Setting.named(key).stream());
        return known.filter(wanted).map(Setting::key).sorted().toList();
    }
}
