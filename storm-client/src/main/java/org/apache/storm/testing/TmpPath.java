package org.apache.storm.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A path whose file or folder is removed on close. Nothing is made there. */
public class TmpPath implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TmpPath.class);

    private final File file;

    /** A new path in the temporary folder. */
    public TmpPath() {
        this(localTempPath());
    }

    public TmpPath(String path) {
        file = new File(path);
    }

    /** A path in the temporary folder that nothing has. */
    public static String localTempPath() {
        return Path.of(System.getProperty("java.io.tmpdir"), UUID.randomUUID().toString())
                .toString();
    }

    /** The absolute path. */
    public String getPath() {
        return file.getAbsolutePath();
    }

    public File getFile() {
        return file;
    }

    /** Removes what is there, without following links. */
    @Override
    public void close() {
        if (!file.exists()) {
            return;
        }
        try (Stream<Path> tree = Files.walk(file.toPath())) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Cannot remove {}: {}", file, e.toString());
        }
    }
}
