package io.gale.streams.value;

import io.gale.task.KeyHash;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** For the values inside pairs and typed tuples. */
public final class Parts {
    private Parts() {}

    /** Gives a value, or null, the type that the user's calls have promised for it. */
    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
    public static <T> T cast(@Nullable Object value) {
        return (T) value;
    }

    /** Hashes enums by name, at any depth, so that a key made of parts reaches the same task from every worker. */
    public static int hash(@Nullable Object... parts) {
        int hash = 0;
        for (Object part : parts) {
            hash = 31 * hash + hashOf(part);
        }
        return hash;
    }

    private static int hashOf(@Nullable Object part) {
        try {
            return KeyHash.of(part);
        } catch (IllegalArgumentException onlyAnIdentityHash) {
            return Objects.hashCode(part); // Only a key must do without one, and this may be a value.
        }
    }

    public static String text(@Nullable Object... parts) {
        return Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }
}
