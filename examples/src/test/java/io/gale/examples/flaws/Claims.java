package io.gale.examples.flaws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.storm.thrift.protocol.TType;

/** Messages that claim more bytes than they bring. */
final class Claims {
    /** Just under each limit of the manual's table, and far over them all. */
    private static final List<Integer> LENGTHS =
            List.of(1_000_000, 16_000_000, 64 << 20, 99 << 20, 128 << 20, Integer.MAX_VALUE - 8, -1);

    private static final int STRICT_CALL = 0x80010001;
    private static final int COPIES = 5;

    private Claims() {}

    /** Frames that end after their length and a few bytes. */
    static List<byte[]> frames() {
        return LENGTHS.stream()
                .map(length -> ByteBuffer.allocate(8)
                        .putInt(length)
                        .putInt(STRICT_CALL)
                        .array())
                .toList();
    }

    /** Whole calls whose name, or whose first argument, is a text that claims each length. */
    static List<byte[]> texts(String method) {
        List<byte[]> calls = new ArrayList<>();
        for (int length : LENGTHS) {
            calls.add(framed(out -> out.putInt(STRICT_CALL).putInt(length)));
            calls.add(framed(out -> out.putInt(length).putInt(0)));
            calls.add(call(method, out -> field(out, TType.STRING, 1).putInt(length)));
        }
        return calls;
    }

    /** Calls of Nimbus with a list, and with a map, that claim each length. */
    static List<byte[]> containers() {
        List<byte[]> calls = new ArrayList<>();
        for (int length : LENGTHS) {
            calls.add(call(
                    "findBlobs",
                    out -> field(out, TType.LIST, 1).put(TType.STRING).putInt(length)));
            calls.add(call(
                    "submitTopology",
                    out -> field(field(out, TType.STRUCT, 4), TType.MAP, 1)
                            .put(TType.STRING)
                            .put(TType.STRUCT)
                            .putInt(length)));
        }
        return calls;
    }

    /** A call with an unknown argument, which a reader must step over, of 100,000 structures in each other. */
    static List<byte[]> nest(String method) {
        return List.of(call(method, out -> IntStream.range(0, 100_000).forEach(i -> field(out, TType.STRUCT, 99))));
    }

    /** Requests whose body, or whose first chunk, claims each length. */
    static List<byte[]> bodies(String path) {
        String head = "POST " + path + " HTTP/1.1\r\nHost: localhost\r\n";
        List<byte[]> requests = new ArrayList<>();
        for (int length : LENGTHS) {
            requests.add((head + "Content-Length: " + length + "\r\n\r\n{").getBytes(UTF_8));
            requests.add((head + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(length) + "\r\n{")
                    .getBytes(UTF_8));
        }
        return requests;
    }

    /** Sends each message on several connections at once, and returns when the server has closed them all. */
    static void send(SocketAddress server, List<byte[]> messages) throws IOException {
        for (byte[] message : messages) {
            List<SocketChannel> connections = new ArrayList<>();
            for (int i = 0; i < COPIES; i++) {
                connections.add(SocketChannel.open(server));
            }
            untilReset(
                    connections,
                    connection -> Channels.newOutputStream(connection).write(message));
            untilReset(connections, connection -> {
                try (connection) {
                    Channels.newInputStream(connection.shutdownOutput()).transferTo(OutputStream.nullOutputStream());
                }
            });
        }
    }

    private interface Step {
        void take(SocketChannel connection) throws IOException;
    }

    private static void untilReset(List<SocketChannel> connections, Step step) {
        for (SocketChannel connection : connections) {
            try {
                step.take(connection);
            } catch (IOException reset) {
                // A server may close without hearing a message out.
            }
        }
    }

    private static byte[] call(String method, Consumer<ByteBuffer> arguments) {
        return framed(out -> arguments.accept(out.putInt(STRICT_CALL)
                .putInt(method.length())
                .put(method.getBytes(UTF_8))
                .putInt(1)));
    }

    private static ByteBuffer field(ByteBuffer out, byte type, int id) {
        return out.put(type).putShort((short) id);
    }

    private static byte[] framed(Consumer<ByteBuffer> content) {
        ByteBuffer out = ByteBuffer.allocate(1 << 19).putInt(0);
        content.accept(out);
        byte[] frame = new byte[out.position()];
        out.putInt(0, frame.length - Integer.BYTES).get(0, frame);
        return frame;
    }
}
