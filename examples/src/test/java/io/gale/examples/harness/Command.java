package io.gale.examples.harness;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A started {@code bin/storm}. Its output goes to files, so that it never waits for a reader. */
public final class Command {
    private final List<String> words;
    private final Process process;
    private final Path out;
    private final Path err;

    Command(ProcessBuilder builder, Path outputStem) {
        words = List.copyOf(builder.command());
        out = Path.of(outputStem + ".out");
        err = Path.of(outputStem + ".err");
        try {
            process = builder.redirectInput(new File("/dev/null"))
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** Returns the standard output so far. */
    public String out() {
        return read(out);
    }

    /** Returns the standard error so far. */
    public String err() {
        return read(err);
    }

    /** Waits until the standard output holds a text, and fails at once if the process ends without it. */
    public void awaitOutput(String text) {
        await().atMost(TestCluster.PATIENCE).until(() -> out().contains(text) || !process.isAlive());
        if (!out().contains(text)) {
            throw new AssertionError("Ended without printing '" + text + "': " + result());
        }
    }

    /** Waits for the process to end. */
    public Result result() {
        await(String.join(" ", words)).atMost(TestCluster.PATIENCE).until(() -> !process.isAlive());
        return new Result(words, process.exitValue(), out(), read(err));
    }

    /** Leniently, since a writer may be in the middle of a character. */
    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
