package io.gale.supervisor;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes an archive's entries into a folder, and refuses any that leads out of it. Symbolic links are made last, so
 * nothing is ever written through one.
 */
final class Unpacking {
    private static final int OWNER_MAY_EXECUTE = 0100;

    /** A link waits in memory as two paths, each of which may keep its bytes, its text and where its names begin. */
    private static final int HEAP_PER_LINK = 256;

    private static final int HEAP_PER_CHAR = 4;

    private final Path root;
    private final HeapClaim heap;
    private final Map<Path, Path> symbolicLinks = new LinkedHashMap<>();

    Unpacking(Path root, HeapClaim heap) {
        this.root = root.toAbsolutePath().normalize();
        this.heap = heap;
    }

    void folder(String name) throws IOException {
        Files.createDirectories(inside(root, name, name));
    }

    void file(String name, InputStream content, long size, int unixMode) throws IOException {
        Path file = makeWayFor(name);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            UnpackQuota.copy(name, content, size, Channels.newOutputStream(channel));
            channel.force(true);
        }
        file.toFile().setExecutable((unixMode & OWNER_MAY_EXECUTE) != 0);
    }

    void hardLink(String name, String existing) throws IOException {
        Files.createLink(makeWayFor(name), inside(root, existing, name));
    }

    /** The link gets its target in the shortest form, whose only steps upwards are at its start, among real folders. */
    void symbolicLink(String name, String target) throws IOException {
        Path link = makeWayFor(name);
        Path folder = requireNonNull(link.getParent());
        Path relative = folder.relativize(inside(folder, target, name));
        heap.add(HEAP_PER_LINK
                + (long) HEAP_PER_CHAR
                        * (link.toString().length() + relative.toString().length()));
        symbolicLinks.put(link, relative.toString().isEmpty() ? Path.of(".") : relative);
    }

    /** A link that other entries lie behind fails here, since they have made its name a real folder. */
    void finish() throws IOException {
        for (Map.Entry<Path, Path> link : symbolicLinks.entrySet()) {
            try {
                Files.createSymbolicLink(link.getKey(), link.getValue());
            } catch (FileAlreadyExistsException e) {
                throw new IOException(
                        "Its entry '" + root.relativize(link.getKey()) + "' is both a link and not one.", e);
            }
        }
        try (Stream<Path> folders = Files.find(root, Integer.MAX_VALUE, (path, kind) -> kind.isDirectory())) {
            for (Iterator<Path> each = folders.iterator(); each.hasNext(); ) {
                Folders.sync(each.next());
            }
        }
    }

    /** Of two entries with one name, the later counts. */
    private Path makeWayFor(String name) throws IOException {
        Path place = inside(root, name, name);
        if (place.equals(root)) {
            throw leadsOut(name);
        }
        Files.createDirectories(requireNonNull(place.getParent()));
        Files.deleteIfExists(place);
        symbolicLinks.remove(place);
        return place;
    }

    private Path inside(Path folder, String path, String entry) throws IOException {
        try {
            Path resolved = folder.resolve(path).normalize();
            if (Path.of(path).isAbsolute() || !resolved.startsWith(root)) {
                throw leadsOut(entry);
            }
            return resolved;
        } catch (InvalidPathException e) {
            throw new IOException("Its entry '" + entry + "' cannot be a file name here: " + e.getReason(), e);
        }
    }

    private static IOException leadsOut(String entry) {
        return new IOException("Its entry '" + entry + "' leads out of its folder.");
    }
}
