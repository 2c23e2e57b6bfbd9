package io.gale.ui.cluster;

import io.gale.text.Json;
import java.util.Collection;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hides the secrets in settings, which are known by their names. A name may be a key at any depth, or stand inside a
 * text: a JVM flag, a URL's query, a JAAS line, JSON. Every setting that the web server shows passes through here.
 */
public final class Secrets {
    /** What stands in the place of a secret. */
    public static final String HIDDEN = "*****";

    private static final String WORDS = "passw|passphrase|pwd|secret|token(?!iz)|credential(?!s\\.poll)|jaas\\.config"
            + "|authorization|auth[._-]?(?:payload|user[._-]?info)|connection[._-]?string"
            + "|(?:api|access|account|private|signing|encryption|license|master)[._-]?key"
            + "|(?<![a-z])(?:pass|auth|dsn)(?![\\w.-])";

    private static final Pattern NAME = Pattern.compile(WORDS, Pattern.CASE_INSENSITIVE);

    /** An unquoted value is taken to run to the next space, since a password may hold any other separator. */
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "((?:" + WORDS + ")[\\w.-]{0,80}+[\"']?\\s*+[=:]\\s*+)"
                    + "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|(?:(?:Bearer|Basic) )?\\S++)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern URL_PASSWORD = Pattern.compile("(://[^:/\\s]*+:|:thin:[^/@\\s]++/)\\S{1,512}(?=@)");

    private Secrets() {}

    /** Reads settings as Nimbus sends them, and returns them sorted and fit to be shown. */
    public static SortedMap<String, @Nullable Object> hideIn(String json) {
        return hideIn(Json.parseObject(json));
    }

    /** Returns a copy of the settings, sorted and fit to be shown. */
    public static SortedMap<String, @Nullable Object> hideIn(Map<?, ?> settings) {
        SortedMap<String, @Nullable Object> shown = new TreeMap<>();
        settings.forEach((key, value) -> {
            String name = String.valueOf(key);
            boolean couldBeSecret = value != null && !(value instanceof Boolean);
            shown.put(name, couldBeSecret && NAME.matcher(name).find() ? HIDDEN : hideWithin(value));
        });
        return shown;
    }

    private static @Nullable Object hideWithin(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return hideIn(map);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Secrets::hideWithin).toList();
        }
        if (value instanceof String text) {
            String withoutLogins = URL_PASSWORD.matcher(text).replaceAll("$1" + HIDDEN);
            return ASSIGNMENT.matcher(withoutLogins).replaceAll("$1" + HIDDEN);
        }
        return value;
    }
}
