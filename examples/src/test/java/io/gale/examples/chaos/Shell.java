package io.gale.examples.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the system's small tools. */
final class Shell {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Shell() {}

    /** Runs a command behind a prefix and returns its output. It must succeed. */
    static String run(List<String> prefix, String... command) {
        List<String> words = Stream.concat(prefix.stream(), Stream.of(command)).toList();
        try {
            Process process =
                    new ProcessBuilder(words).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", words) + " failed: " + output.strip());
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a signal that Java cannot. A process that has ended meanwhile is passed over. */
    static void signal(String name, List<ProcessHandle> processes) {
        for (ProcessHandle process : processes) {
            if (process.isAlive()) {
                run(List.of(), "sh", "-c", "kill -" + name + " " + process.pid() + " || true");
            }
        }
    }
}
