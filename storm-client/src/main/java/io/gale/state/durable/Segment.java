package io.gale.state.durable;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.format.NewerFormatException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One stored file of a state. Within it, as among segments, a later entry overrides an earlier one.
 *
 * <pre>
 * "GALESTAT", format, then to the end: key length, key, value length or -1 for a deletion, value
 * </pre>
 *
 * @param size of the entries, when it was written
 */
record Segment(List<Entry> entries, long size) {
    private static final int FORMAT = 1;
    private static final byte[] MAGIC = "GALESTAT".getBytes(UTF_8);
    private static final int DELETION = -1;

    static Segment of(List<Entry> entries) {
        return new Segment(entries, entries.stream().mapToLong(Entry::size).sum());
    }

    static Segment read(InputStream source) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(source));
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("The stored state is damaged");
        }
        int format = in.readInt();
        if (format != FORMAT) {
            throw new NewerFormatException("The stored state", format, FORMAT);
        }
        List<Entry> entries = new ArrayList<>();
        while (hasMore(in)) {
            byte[] key = bytes(in, in.readInt());
            int length = in.readInt();
            entries.add(new Entry(key, length == DELETION ? null : bytes(in, length)));
        }
        return of(entries);
    }

    void write(OutputStream target) throws IOException {
        DataOutputStream out = new DataOutputStream(target);
        out.write(MAGIC);
        out.writeInt(FORMAT);
        for (Entry entry : entries) {
            byte[] value = entry.value();
            out.writeInt(entry.key.length);
            out.write(entry.key);
            out.writeInt(value == null ? DELETION : value.length);
            if (value != null) {
                out.write(value);
            }
        }
    }

    private static boolean hasMore(InputStream in) throws IOException {
        in.mark(1);
        boolean more = in.read() >= 0;
        in.reset();
        return more;
    }

    /** Allocates no more than is there, whatever a damaged length claims. */
    private static byte[] bytes(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new IOException("The stored state is damaged");
        }
        return bytes;
    }
}
