package io.gale.cluster;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.KeyMaker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Two keys for all tests, since each takes a second to make. */
public final class TestKeys {
    public static final Key OLD = make();
    public static final Key NEW = make();

    private TestKeys() {}

    /** Returns the file after so many steps from the old key to the new. */
    public static KeyFile afterStep(int steps) {
        return steps == 0 ? KeyFile.of(OLD) : afterStep(steps - 1).nextStep(() -> NEW);
    }

    /** Writes or overwrites a key file. */
    public static Path write(Path file, KeyFile content) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(file.getParent(), "", ".tmp"), content.toJson());
        return Files.move(draft, file, ATOMIC_MOVE);
    }

    private static Key make() {
        try {
            return KeyMaker.make(List.of("localhost", "127.0.0.1"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
