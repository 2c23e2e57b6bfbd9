package io.gale.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.gale.generated.WorkerRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The totals of workers that are gone, a file for each topology, for the next Nimbus on this machine. No statistic is
 * worth stopping for: a file that cannot be read or written is logged, and the totals go on without it.
 */
final class Archive {
    private static final Logger LOG = LoggerFactory.getLogger(Archive.class);

    private final Path folder;

    Archive(Path folder) {
        this.folder = folder;
    }

    Optional<WorkerRecord> read(String topologyId) {
        try {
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
            Path draft = Files.createDirectories(folder).resolve("draft");
            Files.write(draft, Report.write(0, 0, true, gone));
            Files.move(draft, file(topologyId), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.warn("Cannot save the totals of {}: {}", topologyId, e.toString());
        }
    }

    void retain(Set<String> topologyIds) {
        Set<Path> wanted = topologyIds.stream().map(this::file).collect(toSet());
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.filter(file -> !wanted.contains(file)).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove old totals from {}: {}", folder, e.toString());
        }
    }

    /** An id may hold characters that a file's name may not. */
    private Path file(String topologyId) {
        return folder.resolve(UUID.nameUUIDFromBytes(topologyId.getBytes(UTF_8)).toString());
    }
}
