package io.gale.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hides the secrets in settings, which are known by their names. A name may be a key at any depth, or stand inside a
 * text: a JVM flag, a URL's query, a JAAS line, JSON. Every setting that a page, a REST reply or an error
 * shows passes through here.
 */
public final class Secrets {
    /** What stands in the place of a secret. */
    public static final String HIDDEN = "*****";

    /** A short word counts only at the end of a name, and not as the end of a longer word such as "bypass". */
    private static final String SHORT_WORDS = "(?:(?<![a-z])|(?-i:(?=[A-Z][a-z])))(?:pass|pw|auth|dsn)(?![\\w.-])";

    private static final String WORDS =
            "passw|passphrase|pwd|secret|token(?!iz)|credential(?!s\\.poll|\\.renewers)|jaas\\.config"
                    + "|authorization|auth[._-]?(?:payload|user[._-]?info)|connection[._-]?string|cookie|webhook"
                    + "|(?:api|app|access|account|auth|aws|client|consumer|encryption|hmac|keystore|license|master|private"
                    + "|service|shared|signing|ssh|ssl|subscription|tls)[._-]?key(?![._-]?(?:store|manager|path|space|tab|word))"
                    + "|" + SHORT_WORDS;

    private static final Pattern NAME = Pattern.compile(WORDS, Pattern.CASE_INSENSITIVE);

    /** An option whose value is the next argument. */
    private static final Pattern OPTION =
            Pattern.compile("(?<!\\S)--?[\\w.-]{0,80}?(?:" + WORDS + ")[\\w.-]{0,80}+", Pattern.CASE_INSENSITIVE);

    /** An unquoted value is taken to run to the next space, since a password may hold any other separator. */
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "((?:" + WORDS + ")[\\w.-]{0,80}+[\"']?\\s*+[=:]\\s*+|" + OPTION.pattern() + " ++(?![-=:]))"
                    + "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\{[^}]*+}\\S*+|(?:(?:Bearer|Basic|Token) )?\\S++)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern URL_PASSWORD = Pattern.compile("(://[^:/\\s]*+:|:thin:[^/@\\s]++/)\\S{1,512}(?=@)");

    /** A login without a password is usually a token. */
    private static final Pattern URL_TOKEN = Pattern.compile("((?:https?|rediss?)://)[^:/@\\s]++(?=@)");

    private static final Pattern PRIVATE_KEY = Pattern.compile("-----BEGIN [A-Z ]{0,40}PRIVATE KEY");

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
            boolean couldBeSecret =
                    value != null && !(value instanceof Boolean) && !List.of().equals(value);
            shown.put(name, couldBeSecret && NAME.matcher(name).find() ? HIDDEN : hideWithin(value));
        });
        return shown;
    }

    private static @Nullable Object hideWithin(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return hideIn(map);
        }
        if (value instanceof Collection<?> items) {
            return hideAmong(items);
        }
        return value instanceof String text ? hideInText(text) : value;
    }

    /** Returns a copy of a list, such as the words of a command line, fit to be shown. */
    public static List<@Nullable Object> hideAmong(Collection<?> items) {
        List<@Nullable Object> shown = new ArrayList<>();
        boolean afterOption = false;
        for (Object item : items) {
            shown.add(afterOption ? HIDDEN : hideWithin(item));
            afterOption = item instanceof String text && OPTION.matcher(text).matches();
        }
        return shown;
    }

    private static String hideInText(String text) {
        if (PRIVATE_KEY.matcher(text).find()) {
            return HIDDEN;
        }
        String shown = text;
        for (Pattern secret : List.of(URL_PASSWORD, URL_TOKEN, ASSIGNMENT)) {
            shown = secret.matcher(shown).replaceAll("$1" + HIDDEN);
        }
        return shown;
    }
}
