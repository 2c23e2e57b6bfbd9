package io.gale.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.Directive;
import io.gale.cluster.Records;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * The Unix domain socket between a worker and its supervisor. A frame is a length and that many bytes of a record.
 *
 * <p>The worker sends a {@link Hello}, then reports. The supervisor sends directives, and an empty frame to show that
 * it has read a report. One thread may read while another writes.
 */
public final class Wire implements Closeable {
    /** The socket's name in the supervisor's folder. */
    public static final String SOCKET = "workers.sock";

    private static final int MAX_FRAME_BYTES = 64 << 20;

    private final SocketChannel channel;

    /**
     * A worker's first frame on each connection.
     *
     * @param directive its latest, from which a restarted supervisor can relaunch it while Nimbus is away
     */
    public record Hello(long pid, @Nullable Directive directive) {}

    public Wire(SocketChannel channel) {
        this.channel = channel;
    }

    /** Returns the next frame's record, or null if it is empty. */
    public <R extends Record> @Nullable R read(Class<R> type) throws IOException {
        int length = fill(Integer.BYTES).getInt(0);
        if (length < 0 || length > MAX_FRAME_BYTES) {
            throw new IOException("A frame cannot have " + length + " bytes");
        }
        return length == 0 ? null : Records.read(UTF_8.decode(fill(length)).toString(), type);
    }

    /** Sends a record, or an empty frame for null. */
    public void write(@Nullable Record record) throws IOException {
        byte[] content = record == null ? new byte[0] : Records.write(record).getBytes(UTF_8);
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + content.length)
                .putInt(content.length)
                .put(content)
                .flip();
        while (frame.hasRemaining()) {
            channel.write(frame);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Takes memory as the bytes arrive, so a length that is only claimed costs none. */
    private ByteBuffer fill(int length) throws IOException {
        byte[] bytes = Channels.newInputStream(channel).readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes);
    }
}
