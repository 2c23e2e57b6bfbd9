package io.gale.cli.daemon;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps Gale's logs apart from those of a Storm that was given the same folder. Daemons of the same name would write
 * to one file and roll it over under each other, and Storm's log viewer deletes what it takes for dead workers' logs.
 */
final class LogFolder {
    private static final String OWN = "gale";

    /** What Storm's daemons make beside their logs as they start, and Gale's never do. */
    private static final Pattern OF_STORMS_DAEMONS = Pattern.compile("access-(web-)?\\w+\\.log|\\w+\\.log\\.metrics");

    private LogFolder() {}

    /** Returns the folder itself, or else {@code gale} in it if Storm logs there or once did. */
    static Path within(Path folder, String workersFolder) {
        Path own = folder.resolve(OWN);
        boolean chosenBefore =
                children(own.toFile()).anyMatch(file -> file.getName().endsWith(".log"));
        return chosenBefore || holdsStormsLogs(folder, workersFolder) ? own : folder;
    }

    private static boolean holdsStormsLogs(Path folder, String workersFolder) {
        return children(folder.toFile()).map(File::getName).anyMatch(OF_STORMS_DAEMONS.asMatchPredicate())
                || children(folder.resolve(workersFolder).toFile())
                        .flatMap(LogFolder::children)
                        .anyMatch(worker -> Files.exists(worker.toPath().resolve("worker.yaml")));
    }

    /** Empty for a file, and for a folder that is missing or another user's. */
    private static Stream<File> children(File folder) {
        File[] files = folder.listFiles();
        return files == null ? Stream.empty() : Arrays.stream(files);
    }
}
