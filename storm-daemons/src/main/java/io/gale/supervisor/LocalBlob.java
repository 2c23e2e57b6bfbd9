package io.gale.supervisor;

import io.gale.blob.BlobUse;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.Draft;
import io.gale.cluster.FileSource;
import io.gale.cluster.Folders;
import io.gale.cluster.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One blob of one topology on this machine. Workers reach it through a link, which an update replaces atomically.
 *
 * <pre>
 * SHA256        a version as it was fetched
 * SHA256.d/     the same unpacked, if that is asked for
 * record.json   which version is in force
 * </pre>
 */
final class LocalBlob {
    static final String RECORD = "record.json";
    private static final String UNPACKED = ".d";

    private final BlobUse use;
    private final Path folder;
    private final Path link;
    private @Nullable BlobRecord installed;

    LocalBlob(BlobUse use, Path folder, Path link) throws IOException {
        this.use = use;
        this.folder = Files.createDirectories(folder);
        this.link = link;
        installed =
                Records.readIfWhole(folder.resolve(RECORD), BlobRecord.class).orElse(null);
    }

    BlobUse use() {
        return use;
    }

    Optional<BlobRecord> installed() {
        return Optional.ofNullable(installed);
    }

    /** Makes this version the one that workers see, fetching it unless it is here and whole. */
    void install(BlobRecord blob, FileSource source) throws IOException {
        Path file = folder.resolve(blob.file().sha256());
        if (!blob.file().isAt(file)) {
            source.fetch(blob.file(), file);
        }
        Path fresh = folder.resolve(UUID.randomUUID() + Draft.SUFFIX);
        Files.createSymbolicLink(fresh, (use.uncompress() ? unpacked(file) : file).toAbsolutePath());
        Files.move(fresh, link, StandardCopyOption.ATOMIC_MOVE);
        BlobRecord before = installed;
        Draft.replace(folder.resolve(RECORD), Records.write(blob));
        installed = blob;
        if (before != null && !before.file().equals(blob.file())) {
            // The version before stays, for a task that is in the middle of reading it.
            removeAllBut(List.of(RECORD, blob.file().sha256(), before.file().sha256()));
        }
    }

    private Path unpacked(Path archive) throws IOException {
        Path target = archive.resolveSibling(archive.getFileName() + UNPACKED);
        if (!Files.isDirectory(target)) {
            Path draft = folder.resolve("unpacking" + Draft.SUFFIX);
            Folders.delete(draft);
            try {
                Archives.unpack(archive, Files.createDirectory(draft));
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                Folders.delete(draft);
                throw new IOException("The blob '" + use.key() + "' cannot be unpacked. " + e.getMessage(), e);
            }
        }
        return target;
    }

    private void removeAllBut(List<String> prefixes) throws IOException {
        for (Path entry : Folders.list(folder)) {
            if (prefixes.stream().noneMatch(String.valueOf(entry.getFileName())::startsWith)) {
                Folders.delete(entry);
            }
        }
    }
}
