package org.apache.storm.metric;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.gale.boot.Installation;
import io.gale.config.Settings;
import io.gale.security.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Appends events to {@code events.log}, beside its worker's log. At 100 MB the file replaces {@code events.log.1}. This
 * is the logger of a topology that registers none.
 */
public class FileBasedEventLogger implements IEventLogger {
    private static final long MAX_BYTES = 100_000_000;

    /** Tasks of one worker share a file, and only one of them may roll it over. */
    private static final Object FILES = new Object();

    private @Nullable Path file;

    public FileBasedEventLogger() {}

    @Override
    public void prepare(Map<String, Object> conf, @Nullable Map<String, Object> arguments, TopologyContext context) {
        Settings settings = new Settings(conf);
        file = Installation.current()
                .logDir(settings.optionalText("storm.log.dir"))
                .resolve(settings.text("storm.workers.artifacts.dir"))
                .resolve(context.getStormId())
                .resolve(String.valueOf(context.getThisWorkerPort()))
                .resolve("events.log");
    }

    @Override
    public void log(EventInfo event) {
        Path log = requireNonNull(file, "The logger has not been prepared");
        String line = buildLogMessage(event).replace("\n", "\\n").replace("\r", "\\r") + "\n";
        synchronized (FILES) {
            try {
                long length = log.toFile().length();
                if (length == 0) {
                    PrivateFiles.createFolder(requireNonNull(log.getParent()));
                } else if (length >= MAX_BYTES) {
                    Files.move(log, log.resolveSibling("events.log.1"), StandardCopyOption.REPLACE_EXISTING);
                }
                Files.write(log, line.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot write to " + log, e);
            }
        }
    }

    /** The line for an event. Line breaks in it are escaped. */
    protected String buildLogMessage(EventInfo event) {
        return event.toString();
    }

    /** Holds nothing open: each event is written as it comes. */
    @Override
    public void close() {}
}
