package io.gale.topology;

import io.gale.text.Json;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which names a topology may have. An id made from an allowed name is safe as a folder and as a ZooKeeper node. */
public final class TopologyNames {
    /** Leaves room, in a file name's 255 bytes, for what an id adds. */
    private static final int MAX_BYTES = 200;

    private static final Pattern SEPARATOR = Pattern.compile("[/.:\\\\]");

    /** What ZooKeeper refuses in a path. */
    private static final Pattern UNSTORABLE = Pattern.compile("[\\p{Cc}\\x{D800}-\\x{F8FF}\\x{FFF0}-\\x{10FFFF}]");

    private TopologyNames() {}

    /** What is wrong with the name, as a sentence for its author. */
    public static Optional<String> problem(@Nullable String name) {
        if (name == null || name.isBlank()) {
            return Optional.of("A topology needs a name");
        }
        if (name.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            return Optional.of("A topology's name may be at most " + MAX_BYTES + " bytes long");
        }
        if (SEPARATOR.matcher(name).find()) {
            return Optional.of("The topology name " + Json.write(name) + " may not contain any of / . : \\");
        }
        if (UNSTORABLE.matcher(name).find()) {
            return Optional.of(
                    "The topology name " + Json.write(name) + " may not contain control characters or emoji");
        }
        return Optional.empty();
    }
}
