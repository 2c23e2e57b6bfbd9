package io.gale.examples.wordcount;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** The folder through which the tasks answer the program that submitted them. They must all run on its machine. */
record Results(String folder) implements Serializable {
    private static final String BEGUN = "begun";
    private static final String FAILED = "failed";
    private static final String FINISHED = "finished";
    private static final String COUNTS = "counts-";

    /** Notes that counting begins. Returns false if it had begun before. */
    boolean begin() {
        boolean first = !hasBegun();
        write(BEGUN, List.of());
        return first;
    }

    void writeCounts(int task, Map<String, Long> counts) {
        write(
                COUNTS + task,
                counts.entrySet().stream()
                        .map(count -> count.getKey() + "\t" + count.getValue())
                        .toList());
    }

    void finish(long nanos) {
        write(FINISHED, List.of(Long.toString(nanos)));
    }

    void fail(String reason) {
        write(FAILED, List.of(reason));
    }

    boolean hasBegun() {
        return Files.exists(Path.of(folder, BEGUN));
    }

    Optional<String> failure() throws IOException {
        return read(FAILED);
    }

    /** Returns how long the counting took, once it is over. */
    Optional<Duration> countingTime() throws IOException {
        return read(FINISHED).map(nanos -> Duration.ofNanos(Long.parseLong(nanos)));
    }

    /** Gives each word once, since one task counted all of its occurrences. */
    void forEachCount(ObjLongConsumer<String> action) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder), COUNTS + "*")) {
            for (Path file : files) {
                try (BufferedReader reader = Files.newBufferedReader(file)) {
                    reader.lines()
                            .map(line -> line.split("\t", 2))
                            .forEach(count -> action.accept(count[0], Long.parseLong(count[1])));
                }
            }
        }
    }

    private Optional<String> read(String name) throws IOException {
        Path file = Path.of(folder, name);
        return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
    }

    /** The reader sees a whole file or none. */
    private void write(String name, List<String> lines) {
        try {
            Files.move(Files.write(Path.of(folder, "." + name), lines), Path.of(folder, name), ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
