package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Reads the archives that blobs may be: zip, jar, tar and tar.gz. A key need not have an extension. */
final class Archives {
    private static final int TAR_HEADER_BYTES = 512;

    private Archives() {}

    /** Unpacks an archive into an empty folder. */
    static void unpack(Path archive, Path folder) throws IOException {
        byte[] head;
        try (InputStream in = Files.newInputStream(archive)) {
            head = in.readNBytes(TAR_HEADER_BYTES);
        }
        Unpacking target = new Unpacking(folder);
        if (ZipArchiveInputStream.matches(head, head.length)) {
            readZip(archive, target);
        } else if (GzipCompressorInputStream.matches(head, head.length)) {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(archive))) {
                readTar(in, target);
            }
        } else {
            try (InputStream in = Files.newInputStream(archive)) {
                readTar(in, target);
            }
        }
        target.finish();
    }

    private static void readZip(Path archive, Unpacking target) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (entry.isUnixSymlink()) {
                    target.symbolicLink(entry.getName(), zip.getUnixSymlink(entry));
                } else if (entry.isDirectory()) {
                    target.folder(entry.getName());
                } else {
                    try (InputStream content = zip.getInputStream(entry)) {
                        target.file(entry.getName(), content, entry.getUnixMode());
                    }
                }
            }
        }
    }

    private static void readTar(InputStream source, Unpacking target) throws IOException {
        InputStream in = new BufferedInputStream(source);
        in.mark(TAR_HEADER_BYTES);
        byte[] head = in.readNBytes(TAR_HEADER_BYTES);
        in.reset();
        if (!TarArchiveInputStream.matches(head, head.length)) {
            throw new IOException(
                    "It is not a zip, jar, tar or tar.gz file. Update it with one, or leave out uncompress.");
        }
        TarArchiveInputStream tar = new TarArchiveInputStream(in, UTF_8.name());
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            if (entry.isSymbolicLink()) {
                target.symbolicLink(entry.getName(), entry.getLinkName());
            } else if (entry.isLink()) {
                target.hardLink(entry.getName(), entry.getLinkName());
            } else if (entry.isDirectory()) {
                target.folder(entry.getName());
            } else {
                target.file(entry.getName(), tar, entry.getMode());
            }
        }
    }
}
