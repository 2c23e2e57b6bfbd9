package io.gale.examples.flaws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;

/** Archives that no packing tool would make. */
final class Packages {
    private static final int MEBIBYTE = 1 << 20;

    private Packages() {}

    static byte[] zipOf(String name) throws IOException {
        return zipDeclaring(name, UnixStat.FILE_FLAG, new byte[1], 1);
    }

    static byte[] zipOfLink(String name, byte[] target) throws IOException {
        return zipDeclaring(name, UnixStat.LINK_FLAG, target, target.length);
    }

    static byte[] zipDeclaring(String name, int kind, byte[] content, long declaredBytes) throws IOException {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(deflated, new Deflater(Deflater.BEST_SPEED, true))) {
            out.write(content);
        }
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setMethod(ZipEntry.DEFLATED);
        entry.setUnixMode(kind | UnixStat.DEFAULT_FILE_PERM);
        entry.setSize(declaredBytes);
        entry.setCompressedSize(deflated.size());
        entry.setCrc(0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.addRawArchiveEntry(entry, new ByteArrayInputStream(deflated.toByteArray()));
        }
        return bytes.toByteArray();
    }

    static byte[] zipOfEmptyFiles(int count) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < count; i++) {
                ZipEntry entry = new ZipEntry(Integer.toString(i));
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(0);
                entry.setCrc(0);
                zip.putNextEntry(entry);
            }
        }
        return bytes.toByteArray();
    }

    static byte[] tarOfLink(byte kind, String name, String target) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name, kind);
        entry.setLinkName(target);
        return gzippedTar(entry, 1);
    }

    /** One entry of this kind and size, of which the archive really holds some mebibytes. */
    static byte[] tarDeclaring(byte kind, long declaredBytes, int heldMebibytes) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry("large", kind);
        entry.setSize(declaredBytes);
        return gzippedTar(entry, heldMebibytes);
    }

    static byte[] letters(int mebibytes) {
        byte[] letters = new byte[mebibytes * MEBIBYTE];
        Arrays.fill(letters, (byte) 'a');
        return letters;
    }

    private static byte[] gzippedTar(TarArchiveEntry entry, int heldMebibytes) throws IOException {
        byte[] header = new byte[TarConstants.DEFAULT_RCDSIZE];
        entry.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding(UTF_8), true);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(header);
            out.write(letters(heldMebibytes));
        }
        return bytes.toByteArray();
    }
}
