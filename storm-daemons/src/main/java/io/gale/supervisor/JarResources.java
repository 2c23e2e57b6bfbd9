package io.gale.supervisor;

import static java.util.Objects.requireNonNull;

import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Unpacks the {@code resources/} of a topology's jar, where its scripts are. */
public final class JarResources {
    private static final String PREFIX = WorkerLaunch.RESOURCES + "/";
    private static final String TOO_LARGE = "The topology's jar has too many entries: their list may take "
            + (HeapClaim.SHARE_BYTES >> 20) + " MiB, a third of the supervisor's heap. Put data files in a blob, or"
            + " raise -Xmx in supervisor.childopts.";

    private JarResources() {}

    /** Writes only the files that are missing or differ, since running workers may be using the others. */
    static void unpack(Path jar, Path folder) throws IOException {
        unpack(jar, folder, true);
    }

    /** Writes only the files that are missing. */
    public static void unpackMissing(Path jar, Path folder) throws IOException {
        unpack(jar, folder, false);
    }

    private static void unpack(Path jar, Path folder, boolean replace) throws IOException {
        try (HeapClaim heap = new HeapClaim(TOO_LARGE);
                ZipFile zip = open(jar, heap)) {
            UnpackQuota quota = new UnpackQuota("The topology's jar");
            for (ZipEntry entry : resourcesOf(zip)) {
                quota.admit(entry.getSize());
            }
            for (ZipEntry entry : resourcesOf(zip)) {
                unpack(zip, entry, folder, replace);
            }
        } catch (ZipException | InvalidPathException e) {
            throw new IOException("The topology's jar cannot be read: " + e.getMessage(), e);
        }
    }

    private static ZipFile open(Path jar, HeapClaim heap) throws IOException {
        heap.add(ZipDirectory.heapBytes(jar));
        return new ZipFile(jar.toFile());
    }

    /** Makes each entry as it is asked for. All of them at once would take several times as much as the directory. */
    private static Iterable<ZipEntry> resourcesOf(ZipFile zip) {
        return () -> zip.stream()
                .<ZipEntry>map(entry -> entry)
                .filter(entry -> entry.getName().startsWith(PREFIX))
                .iterator();
    }

    private static void unpack(ZipFile zip, ZipEntry entry, Path folder, boolean replace) throws IOException {
        Path target = folder.resolve(entry.getName().substring(PREFIX.length())).normalize();
        if (!target.startsWith(folder)) {
            throw new IOException("The topology's jar has an entry that leads out of its folder: " + entry.getName());
        }
        if (entry.isDirectory()) {
            Files.createDirectories(target);
        } else if (replace ? !matches(entry, target) : !Files.exists(target)) {
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.deleteIfExists(target);
            try (InputStream content = zip.getInputStream(entry);
                    OutputStream file = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
                UnpackQuota.copy(entry.getName(), content, entry.getSize(), file);
            }
        }
    }

    private static boolean matches(ZipEntry entry, Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (CheckedInputStream content = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            return content.transferTo(OutputStream.nullOutputStream()) == entry.getSize()
                    && content.getChecksum().getValue() == entry.getCrc();
        }
    }
}
