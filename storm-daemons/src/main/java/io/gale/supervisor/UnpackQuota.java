package io.gale.supervisor;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Bounds what one archive unpacks to. Entries are admitted by the sizes that they declare, and then held to those. */
final class UnpackQuota {
    private static final long MAX_BYTES = 32L << 30;
    private static final int MAX_ENTRIES = 1_000_000;
    private static final int BUFFER_BYTES = 16 * 1024;

    private final String archive;
    private long bytes;
    private int entries;

    /** Takes what messages are to call the archive. */
    UnpackQuota(String archive) {
        this.archive = archive;
    }

    void admit(long declaredBytes) throws IOException {
        if (++entries > MAX_ENTRIES) {
            throw new IOException(archive + " has more than " + MAX_ENTRIES + " entries.");
        }
        if (declaredBytes < 0 || declaredBytes > MAX_BYTES - bytes) {
            throw new IOException(archive + " unpacks to more than " + (MAX_BYTES >> 30) + " GiB.");
        }
        bytes += declaredBytes;
    }

    /** Copies an entry that has been admitted. */
    static void copy(String name, InputStream content, long declaredBytes, OutputStream target) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long left = declaredBytes;
        for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
            left -= count;
            if (left < 0) {
                throw new IOException(
                        "The entry '" + name + "' holds more than the " + declaredBytes + " bytes that it declares.");
            }
            target.write(buffer, 0, count);
        }
    }
}
