package io.gale.examples.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Programs that some tests need and Maven cannot supply. */
public final class Programs {
    private Programs() {}

    /**
     * Returns a program on the PATH. Without it the test is skipped, or fails if {@code GALE_TEST_PROGRAMS=required}.
     * Call this from a test or a {@code @BeforeAll} method: a static initializer cannot skip anything.
     */
    public static Path require(String name) {
        Optional<Path> found = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
        if (found.isPresent()) {
            return found.get();
        }
        String reason = "This test needs " + name + " on the PATH";
        if ("required".equals(System.getenv("GALE_TEST_PROGRAMS"))) {
            throw new AssertionError(reason);
        }
        // Maven shows only the number of skipped tests, and keeps what they print in files.
        Terminal.println("Skipped: " + reason);
        return abort(reason);
    }
}
