package io.gale.supervisor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Tells how much heap {@link java.util.zip.ZipFile} will take for a file's directory. It allocates what the file's end
 * record declares, and has no limit to set.
 */
final class ZipDirectory {
    private static final int END = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int LOCATOR_64 = 0x07064b50;
    private static final int LOCATOR_64_BYTES = 20;
    private static final int END_64 = 0x06064b50;
    private static final int END_64_BYTES = 56;

    /** The end record is followed by a comment of up to 64 KiB. Readers look a little further back than that. */
    private static final int TAIL_BYTES = 65 * 1024;

    private static final int INDEX_BYTES_PER_ENTRY = 16;

    /** More than any heap, and small enough to reckon with. */
    private static final long HUGE = 1L << 48;

    private ZipDirectory() {}

    /** A comment can hold what looks like an end record. Whichever the reader picks, the largest counts. */
    static long heapBytes(Path zip) throws IOException {
        try (FileChannel file = FileChannel.open(zip)) {
            long tailAt = Math.max(0, file.size() - TAIL_BYTES);
            ByteBuffer tail = read(file, tailAt, TAIL_BYTES);
            long most = 0;
            for (int at = 0; at + END_BYTES <= tail.limit(); at++) {
                if (tail.getInt(at) != END) {
                    continue;
                }
                long bytes = Integer.toUnsignedLong(tail.getInt(at + 12));
                if (bytes <= tailAt + at) {
                    most = Math.max(most, heapFor(bytes, Short.toUnsignedInt(tail.getShort(at + 10))));
                }
                int locator = at - LOCATOR_64_BYTES;
                if (locator >= 0 && tail.getInt(locator) == LOCATOR_64) {
                    most = Math.max(most, heapBytes64(file, tail.getLong(locator + 8)));
                }
            }
            return most;
        }
    }

    private static long heapBytes64(FileChannel file, long endAt) throws IOException {
        if (endAt < 0 || endAt > file.size() - END_64_BYTES) {
            return 0;
        }
        ByteBuffer end = read(file, endAt, END_64_BYTES);
        return end.getInt(0) == END_64 ? heapFor(end.getLong(40), end.getLong(32)) : 0;
    }

    /** Both are unsigned. */
    private static long heapFor(long bytes, long entries) {
        return Long.compareUnsigned(bytes | entries, HUGE) > 0 ? HUGE : bytes + entries * INDEX_BYTES_PER_ENTRY;
    }

    private static ByteBuffer read(FileChannel file, long position, int most) throws IOException {
        return ByteBuffer.wrap(Channels.newInputStream(file.position(position)).readNBytes(most))
                .order(ByteOrder.LITTLE_ENDIAN);
    }
}
