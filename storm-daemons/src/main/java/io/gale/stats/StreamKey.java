package io.gale.stats;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A stream as one executor sees it.
 *
 * @param source the component that it comes from, or null if the executor emits it
 */
record StreamKey(@Nullable String source, String name) {
    static final Comparator<StreamKey> ORDER = Comparator.comparing(StreamKey::isSystem)
            .thenComparing(key -> String.valueOf(key.source))
            .thenComparing(StreamKey::name);

    boolean isInput() {
        return source != null;
    }

    boolean isSystem() {
        return name.startsWith("__");
    }
}
