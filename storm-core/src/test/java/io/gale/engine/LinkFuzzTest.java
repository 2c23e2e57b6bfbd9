package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.codec.FrameWriter;
import io.gale.engine.codec.ObjectCodec;
import io.gale.engine.flow.Frame;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.outbox.Wirings;
import io.gale.engine.tuple.AckKind;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.Config;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sends a running worker damaged copies of each message of the link protocol, over its real socket. */
class LinkFuzzTest {
    private static final int ACKER = 1;
    private static final int SINK = 2;
    private static final int SOURCE = 3;
    private static final byte WELCOME = 2;
    private static final Wiring WIRING = Wirings.spoutAndBolt(1, 1, 1);

    @AutoClose
    private final Rig rig = new Rig();

    private final Random random = new Random(1);
    private final Source source = Source.tracked(0);
    private final Step sink = Step.acking();

    @BeforeEach
    void declare() {
        rig.conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, 1);
        rig.spout(Wirings.SPOUT, source);
        rig.bolt(Wirings.BOLT, sink, 1).shuffleGrouping(Wirings.SPOUT);
    }

    @Test
    void aDamagedHelloDisturbsNothing() throws IOException {
        rig.start(1);
        for (int round = 0; round < 100; round++) {
            converse(damaged(hello()));
        }
        assertStillWorks();
    }

    @Test
    void damagedMessagesAfterTheHelloEndNoWorker() throws IOException {
        rig.start(1);
        converse(hello(), tuples());
        eventually(() -> assertThat(sink.count).hasValue(3));

        for (int round = 0; round < 60; round++) {
            for (byte[] message : List.of(tuples(), acks(ACKER), acks(SOURCE), loads())) {
                converse(hello(), damaged(message));
            }
        }
        assertStillWorks();
    }

    @Test
    void damagedAnswersFromAPeerEndNoWorker() throws IOException {
        source.limit = 10;
        WorkerAddress impostor = rig.address(1);
        rig.start((component, tasks) -> component.equals(Wirings.SPOUT) ? 0 : -1);
        try (ServerSocket port = new ServerSocket(impostor.port(), 1, InetAddress.getLoopbackAddress())) {
            rig.engine(0).place(rig.next(Map.of(), (component, tasks) -> component.equals(Wirings.SPOUT) ? 0 : 1));
            for (int round = 0; round < 60; round++) {
                byte[] welcome = message(WELCOME, body().putLong(round).putLong(0));
                byte[] receipt = message(
                        5,
                        body().putLong(0)
                                .putInt(SINK)
                                .putInt(SINK)
                                .putLong(0)
                                .putLong(0)
                                .putLong(0)
                                .putInt(16));
                try (Socket socket = port.accept()) {
                    DataInputStream in = new DataInputStream(socket.getInputStream());
                    in.skipNBytes(in.readInt());
                    sendAndAwaitClose(socket, round % 3 == 0 ? damaged(welcome) : welcome, damaged(receipt));
                }
            }
        }
        assertThat(rig.failures).isEmpty();
        assertThat(rig.evicted).isEmpty();
    }

    /** A new placement also shows whether anything that was taken in has poisoned the routes. */
    private void assertStillWorks() {
        rig.place(rig.next(Map.of(), (component, tasks) -> 0));
        source.limit = 100;
        eventually(() -> assertThat(sorted(source.acked)).isEqualTo(numbersBelow(100)));
        assertThat(rig.failures).isEmpty();
    }

    private void converse(byte[]... messages) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), rig.address(0).port())) {
            sendAndAwaitClose(socket, messages);
        }
    }

    private static void sendAndAwaitClose(Socket socket, byte[]... messages) throws IOException {
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        try {
            for (byte[] message : messages) {
                socket.getOutputStream().write(message);
            }
            socket.shutdownOutput();
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (SocketException reset) {
            // The worker has closed it with bytes unread.
        }
    }

    private byte[] damaged(byte[] message) {
        for (int hits = 1 + random.nextInt(2); hits > 0; hits--) {
            message[random.nextInt(message.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt(8) - 1 : random.nextInt());
        }
        return message;
    }

    private byte[] hello() {
        ByteBuffer hello =
                body().putInt(0x47414C45).putInt(2).putLong(random.nextLong()).putLong(1);
        text(hello, "test-1-1");
        text(hello, "elsewhere").putShort((short) 1);
        text(hello, "127.0.0.1").putShort((short) rig.address(0).port());
        return message(1, hello);
    }

    private static byte[] tuples() {
        FrameWriter writer = new FrameWriter(new ObjectCodec(WIRING.kryos()));
        for (int n = 0; n < 3; n++) {
            writer.write(
                    WIRING.origins().byId(1),
                    SINK,
                    new Object[] {n, "text"},
                    root(n / 2),
                    1,
                    n == 2 ? new long[] {root(7), 1} : null);
        }
        return frame(SINK, writer.finish());
    }

    private static byte[] acks(int addressee) {
        AckFrames acks = new AckFrames(SINK);
        List.of(AckKind.ACK, AckKind.FAIL, AckKind.RESET_TIMEOUT).forEach(kind -> acks.write(kind, root(1), 1));
        return frame(addressee, acks.finish());
    }

    private static byte[] loads() {
        return message(6, body().putInt(SINK).putInt(SINK).putFloat(0.5f).putFloat(1));
    }

    private static long root(int sequence) {
        return WIRING.roots().root(SOURCE, ACKER, sequence);
    }

    private static byte[] frame(int task, Frame frame) {
        return message(
                4,
                body().putInt(task)
                        .putInt(task)
                        .putLong(1)
                        .putInt(frame.count())
                        .put((byte) 1)
                        .put(frame.data(), 0, frame.bytes()));
    }

    private static ByteBuffer text(ByteBuffer out, String text) {
        return out.putShort((short) text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
    }

    /** Leaves room for the length and the type. */
    private static ByteBuffer body() {
        return ByteBuffer.wrap(new byte[512]).position(5);
    }

    @SuppressWarnings("ByteBufferBackingArray") // body() made the buffer.
    private static byte[] message(int type, ByteBuffer body) {
        body.putInt(0, body.position() - Integer.BYTES).put(Integer.BYTES, (byte) type);
        return Arrays.copyOf(body.array(), body.position());
    }
}
