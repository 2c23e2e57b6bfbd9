package io.gale.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What the daemons do with folders. */
public final class Folders {
    /** For folders and small files. */
    private static final long SPARE_BYTES = 1 << 20;

    private Folders() {}

    /** Returns a name for what belongs to a topology, whose id may hold characters that a file's name may not. */
    public static String nameFor(String topologyId) {
        return UUID.nameUUIDFromBytes(topologyId.getBytes(UTF_8)).toString();
    }

    /** Returns a folder's entries, or none if it does not exist. */
    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Removes a file, or a folder with all in it. Follows no link. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            // One at a time, since an archive can fill a folder with more names than the heap holds.
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            } catch (NoSuchFileException removedMeanwhile) {
                return;
            }
        }
        Files.deleteIfExists(path);
    }

    /** Returns whether so many bytes can be written in a folder, which need not exist yet. */
    public static boolean canTake(Path folder, long bytes) {
        Path parent = folder.toAbsolutePath().getParent();
        return (Files.exists(folder) || parent == null)
                ? Files.isWritable(folder) && folder.toFile().getUsableSpace() >= bytes + SPARE_BYTES
                : canTake(parent, bytes);
    }

    /** Makes the names in a folder survive a power cut. */
    public static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }
}
