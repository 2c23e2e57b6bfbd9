package io.gale.stats;

import static java.util.stream.Collectors.toSet;

import io.gale.cluster.Draft;
import io.gale.cluster.Folders;
import io.gale.format.NewerFormatException;
import io.gale.generated.WorkerRecord;
import io.gale.security.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The totals of workers that are gone, a file for each topology, for the next Nimbus on this machine. No statistic is
 * worth stopping for: a file that cannot be read or written is logged, and the totals go on without it. One of
 * a later release is neither replaced nor removed.
 */
final class Archive {
    private static final Logger LOG = LoggerFactory.getLogger(Archive.class);

    private final Path folder;

    Archive(Path folder) {
        this.folder = folder;
    }

    Optional<WorkerRecord> read(String topologyId) {
        try {
            requireKnownFormat(file(topologyId));
            return Optional.of(Report.read(ByteBuffer.wrap(Files.readAllBytes(file(topologyId))))
                    .open());
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            LOG.warn("The totals of {} will lack its former workers: {}", topologyId, e.toString());
            return Optional.empty();
        }
    }

    void write(String topologyId, WorkerRecord gone) {
        try {
            requireKnownFormat(file(topologyId));
            PrivateFiles.createFolder(folder);
            Draft.replace(file(topologyId), Report.write(0, 0, true, gone));
        } catch (IOException e) {
            LOG.warn("Cannot save the totals of {}: {}", topologyId, e.toString());
        }
    }

    void retain(Set<String> topologyIds) {
        Set<Path> wanted = topologyIds.stream().map(this::file).collect(toSet());
        try {
            for (Path file : Folders.list(PrivateFiles.createFolder(folder))) {
                if (!wanted.contains(file)) {
                    remove(file);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove old totals from {}: {}", folder, e.toString());
        }
    }

    private static void remove(Path file) throws IOException {
        try {
            requireKnownFormat(file);
            Files.delete(file);
        } catch (NewerFormatException e) {
            LOG.warn("Keeping old totals. {}", e.getMessage());
        }
    }

    private static void requireKnownFormat(Path file) throws IOException {
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                Report.requireKnownFormat("The file " + file, ByteBuffer.wrap(in.readNBytes(1)));
            }
        }
    }

    private Path file(String topologyId) {
        return folder.resolve(Folders.nameFor(topologyId));
    }
}
