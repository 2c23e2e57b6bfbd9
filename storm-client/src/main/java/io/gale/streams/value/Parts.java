package io.gale.streams.value;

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

    /** Hashes enums by name, so that a key made of parts reaches the same task from every worker. */
    public static int hash(@Nullable Object... parts) {
        int hash = 0;
        for (Object part : parts) {
            hash = 31 * hash + Objects.hashCode(part instanceof Enum<?> constant ? constant.name() : part);
        }
        return hash;
    }

    public static String text(@Nullable Object... parts) {
        return Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }
}
