package io.gale.engine.net;

import io.gale.engine.flow.Frame;
import io.gale.topology.TaskRange;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.CorruptedFrameException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages between two workers. Each is an int length, a type and a body, big-endian. A connection carries
 * frames one way, from the worker that opened it, and receipts the other way.
 *
 * <p>Frames are numbered by counting them. The sender keeps each until a receipt covers it, and after a reset goes
 * on from the count in the welcome. Credit is cumulative too, so no message that a reset swallows is missed.
 *
 * <p>So that any two versions can name each other, this much never changes. A connection opens with a hello of at most
 * {@link #MAX_HELLO_BYTES}, whose body starts with the magic and the version. A worker of another version reads no
 * further, and answers with a refusal of code 1 and its own version. All that follows those fields may change.
 */
final class Protocol {
    /** Raised with every change to these messages, or to the frames that they carry. */
    static final int VERSION = 2;

    /** Magic, version, session, epoch, topology id, sender, receiver. */
    static final byte HELLO = 1;
    /** The receiver's mark for the session, new if it had to start one, and how many of its frames have arrived. */
    static final byte WELCOME = 2;
    /** A {@link Refusal}'s code, and the version of the worker that refuses. The connection then closes. */
    static final byte REFUSAL = 3;
    /** Executor, epoch, count, whether credit is wanted back promptly, and the frame's bytes. */
    static final byte FRAME = 4;
    /** How many frames have arrived; then for some executors: the tuples, bytes and frames consumed, and the limit. */
    static final byte RECEIPT = 5;
    /** For some executors, how busy they are and the demand on them. */
    static final byte LOADS = 6;

    static final int FRAME_HEADER_BYTES = 21;
    /** The limit on a message from a connection that has not said who it is. */
    static final int MAX_HELLO_BYTES = 4096;

    static final int MAX_MESSAGE_BYTES = Frame.MAX_TUPLE_BYTES + (1 << 20);

    private static final int MAGIC = 0x47414C45; // GALE

    private Protocol() {}

    /** Why a hello is turned down. */
    enum Refusal {
        VERSION(1),
        STRANGER(2),
        EVICTED(3),
        /** It came without TLS to a worker that has a key. */
        KEY(4);

        private final int code;

        Refusal(int code) {
            this.code = code;
        }

        void write(ByteBuf out) {
            out.writeByte(code).writeInt(Protocol.VERSION);
        }

        static Refusal read(ByteBuf in) {
            int code = in.readByte();
            return Arrays.stream(values())
                    .filter(refusal -> refusal.code == code)
                    .findAny()
                    .orElseThrow(() -> new CorruptedFrameException("a refusal has code " + code));
        }

        /** Reads on from the code. A worker that leaves its version out has 2 at most, and not this one's. */
        static int readVersion(ByteBuf in) {
            return in.isReadable() ? in.readInt() : Math.min(2, Protocol.VERSION - 1);
        }
    }

    /** How a connection opens. The session names the sender's count of frames, and so outlives the connection. */
    record Hello(long session, long epoch, String topologyId, InetSocketAddress from, InetSocketAddress to) {
        void write(ByteBuf out) {
            out.writeInt(MAGIC).writeInt(VERSION).writeLong(session).writeLong(epoch);
            writeText(out, topologyId);
            for (InetSocketAddress address : List.of(from, to)) {
                writeText(out, address.getHostString());
                out.writeShort(address.getPort());
            }
        }

        static int readVersion(ByteBuf in) {
            if (in.readInt() != MAGIC) {
                throw new CorruptedFrameException("not a Gale worker");
            }
            return in.readInt();
        }

        /** Reads on from the version, which must be this worker's. */
        static Hello read(ByteBuf in) {
            return new Hello(in.readLong(), in.readLong(), readText(in), readAddress(in), readAddress(in));
        }
    }

    /** Makes a message whose body takes about {@code bodyBytes}. */
    static ByteBuf message(Channel channel, byte type, int bodyBytes, Consumer<ByteBuf> body) {
        ByteBuf out = channel.alloc()
                .ioBuffer(Integer.BYTES + 1 + bodyBytes)
                .writeInt(0)
                .writeByte(type);
        body.accept(out);
        return out.setInt(0, out.writerIndex() - Integer.BYTES);
    }

    /** Sends a small message now. If that fails, the channel's handler hears of it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void send(Channel channel, byte type, Consumer<ByteBuf> body) {
        channel.writeAndFlush(message(channel, type, 64, body))
                .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }

    /** Closes a channel without waiting. Its handler hears of it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void close(@Nullable Channel channel) {
        if (channel != null) {
            channel.close();
        }
    }

    static ByteBuf writeTasks(ByteBuf out, TaskRange tasks) {
        return out.writeInt(tasks.first()).writeInt(tasks.last());
    }

    static TaskRange readTasks(ByteBuf in) {
        return new TaskRange(in.readInt(), in.readInt());
    }

    private static void writeText(ByteBuf out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeShort(bytes.length).writeBytes(bytes);
    }

    private static String readText(ByteBuf in) {
        return in.readSlice(in.readUnsignedShort()).toString(StandardCharsets.UTF_8);
    }

    private static InetSocketAddress readAddress(ByteBuf in) {
        return InetSocketAddress.createUnresolved(readText(in), in.readUnsignedShort());
    }
}
