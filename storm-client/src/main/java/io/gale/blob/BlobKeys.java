package io.gale.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The names that blobs may have. */
public final class BlobKeys {
    private static final int MAX_BYTES = 200;

    /** These hold a file's name or an artifact's coordinates, and never become a file's name. */
    private static final int MAX_DEPENDENCY_CHARS = 1_000;

    private static final Pattern KEY = Pattern.compile("[\\w \\t.-]+", Pattern.UNICODE_CHARACTER_CLASS);

    private BlobKeys() {}

    /** Whether this is a key under which submitters upload the jars of {@code --jars} and {@code --artifacts}. */
    public static boolean isDependency(String key) {
        return key.startsWith("dep-") && key.endsWith(".jar") && key.length() <= MAX_DEPENDENCY_CHARS;
    }

    /** Returns why no blob may have this key, if that is so. */
    public static Optional<String> problem(String key) {
        if (!KEY.matcher(key).matches() || !isFileName(key)) {
            return Optional.of("'" + key + "' is not a valid blob key. Use up to " + MAX_BYTES
                    + " bytes of letters, digits, spaces, '.', '_' and '-', other than '.' and '..'.");
        }
        return isDependency(key)
                ? Optional.of(
                        "Keys like '" + key + "' are kept for the jars of a submit. Begin it otherwise than 'dep-'.")
                : Optional.empty();
    }

    /** Whether this names one entry of a folder, and so cannot lead out of it. */
    static boolean isFileName(String name) {
        return !List.of("", ".", "..").contains(name)
                && name.indexOf('/') < 0
                && name.indexOf('\0') < 0
                && name.getBytes(UTF_8).length <= MAX_BYTES;
    }
}
