package io.gale.examples.probe;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lines that tasks write and tests read, in one file for each topic and process. */
public final class Journal {
    private Journal() {}

    static synchronized void write(String folder, String topic, Object line) {
        try {
            Files.writeString(
                    Path.of(folder, topic + "." + ProcessHandle.current().pid()), line + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the whole lines that all processes have written on a topic. */
    public static List<String> read(Path folder, String topic) throws IOException {
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, topic + ".*")) {
            for (Path file : files) {
                String text = Files.readString(file);
                text.substring(0, text.lastIndexOf('\n') + 1).lines().forEach(lines::add);
            }
        }
        return lines;
    }
}
