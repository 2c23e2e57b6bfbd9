package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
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

    /** Of a link's target, a long name or an entry's attributes, each of which is read into memory. */
    private static final int MAX_HEADER_BYTES = 1 << 20;

    private Archives() {}

    /** Unpacks an archive into an empty folder. */
    static void unpack(Path archive, Path folder) throws IOException {
        byte[] head;
        try (InputStream in = Files.newInputStream(archive)) {
            head = in.readNBytes(TAR_HEADER_BYTES);
        }
        if (ZipArchiveInputStream.matches(head, head.length)) {
            try (HeapClaim heap = new HeapClaim("It has too many entries for the supervisor's heap. Pack it as a"
                    + " tar.gz, or raise -Xmx in supervisor.childopts.")) {
                Unpacking target = new Unpacking(folder, heap);
                readZip(archive, heap, target);
                target.finish();
            }
            return;
        }
        try (HeapClaim heap = new HeapClaim("It has too many symbolic links for the supervisor's heap. Use fewer, or"
                        + " raise -Xmx in supervisor.childopts.");
                InputStream in = Files.newInputStream(archive);
                InputStream tar = GzipCompressorInputStream.matches(head, head.length) ? new GZIPInputStream(in) : in) {
            Unpacking target = new Unpacking(folder, heap);
            readTar(tar, target);
            target.finish();
        }
    }

    private static void readZip(Path archive, HeapClaim heap, Unpacking target) throws IOException {
        try (ZipChannel file = new ZipChannel(archive, heap);
                ZipFile zip = open(file)) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            UnpackQuota quota = new UnpackQuota("It");
            for (ZipArchiveEntry entry : entries) {
                quota.admit(entry.getSize());
            }
            for (ZipArchiveEntry entry : entries) {
                if (entry.isUnixSymlink()) {
                    target.symbolicLink(entry.getName(), linkTarget(zip, entry));
                } else if (entry.isDirectory()) {
                    target.folder(entry.getName());
                } else {
                    try (InputStream content = zip.getInputStream(entry)) {
                        target.file(entry.getName(), content, entry.getSize(), entry.getUnixMode());
                    }
                }
            }
        }
    }

    private static ZipFile open(ZipChannel file) throws IOException {
        try {
            ZipFile zip = ZipFile.builder().setSeekableByteChannel(file).get();
            file.directoryIsRead();
            return zip;
        } catch (IOException e) {
            // The library wraps what its channel throws.
            throw e.getCause() instanceof HeapClaim.NoRoomException noRoom ? noRoom : e;
        }
    }

    private static String linkTarget(ZipFile zip, ZipArchiveEntry link) throws IOException {
        checkHeader(link.getSize());
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        try (InputStream content = zip.getInputStream(link)) {
            UnpackQuota.copy(link.getName(), content, link.getSize(), target);
        }
        return target.toString(UTF_8);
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
        TarArchiveInputStream tar = new CheckedTar(in);
        UnpackQuota quota = new UnpackQuota("It");
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            quota.admit(entry.getRealSize());
            if (entry.isSymbolicLink()) {
                target.symbolicLink(entry.getName(), entry.getLinkName());
            } else if (entry.isLink()) {
                target.hardLink(entry.getName(), entry.getLinkName());
            } else if (entry.isDirectory()) {
                target.folder(entry.getName());
            } else {
                target.file(entry.getName(), tar, entry.getRealSize(), entry.getMode());
            }
        }
    }

    private static void checkHeader(long bytes) throws IOException {
        if (bytes > MAX_HEADER_BYTES) {
            throw new IOException("It has a name, a link or attributes of over " + (MAX_HEADER_BYTES >> 20) + " MiB.");
        }
    }

    /** Long names and attributes are entries of their own, which the library reads whole, through this method. */
    private static final class CheckedTar extends TarArchiveInputStream {
        CheckedTar(InputStream in) {
            super(in, UTF_8.name());
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            TarArchiveEntry entry = getCurrentEntry();
            if (entry != null
                    && (entry.isGNULongNameEntry()
                            || entry.isGNULongLinkEntry()
                            || entry.isPaxHeader()
                            || entry.isGlobalPaxHeader())) {
                checkHeader(entry.getSize());
            }
            return super.read(into, offset, length);
        }
    }
}
