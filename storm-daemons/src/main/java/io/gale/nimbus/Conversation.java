package io.gale.nimbus;

import static io.gale.client.Endpoints.MAX_CALL_BYTES;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TMessage;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TIOStreamTransport;
import org.apache.storm.thrift.transport.TMemoryInputTransport;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/**
 * The calls of one connection to Nimbus, on its own thread. Thrift's framed transport serves only for replies: in
 * reading, it allocates whatever length a frame claims, and keeps it while the connection is idle.
 */
final class Conversation {
    private static final int MAX_ELEMENTS = 1 << 20;
    private static final int MAX_METHOD_NAME_BYTES = 256;

    /** For a first call. A client that has made one may keep its connection idle, as programs for Storm do. */
    private static final int FIRST_CALL_MILLIS = 10 * 60_000;

    /** The longest silence within a call, after which its memory is given back. */
    private static final int MID_CALL_MILLIS = 60_000;

    private final Socket socket;
    private final DataInputStream in;
    private final CallReader reader;
    private final TProcessor processor;

    Conversation(Socket socket, CallReader reader, TProcessor processor) throws IOException {
        this.socket = socket;
        this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1_024));
        this.reader = reader;
        this.processor = processor;
    }

    /** Answers calls until the connection ends, which is an exception too. */
    void run() throws IOException, TException {
        socket.setKeepAlive(true);
        socket.setSoTimeout(FIRST_CALL_MILLIS);
        while (true) {
            int length = in.readInt();
            socket.setSoTimeout(MID_CALL_MILLIS);
            if (length < 0) {
                throw new IOException("Not a framed call");
            } else if (length > MAX_CALL_BYTES) {
                refuse(length);
            } else {
                answer(length);
            }
            socket.setSoTimeout(0);
        }
    }

    private void answer(int length) throws IOException, TException {
        try (CallReader.Call call = reader.read(in, length)) {
            processor.process(
                    new TBinaryProtocol(new TMemoryInputTransport(call.bytes()), length, MAX_ELEMENTS), reply());
        }
    }

    /** Hears the call out without keeping it, since a client reads no answer until it has sent all. */
    private void refuse(int length) throws IOException, TException {
        // Without the binary protocol's version, these are the bytes of some other protocol, which may never send more.
        if (ByteBuffer.wrap(peek(Short.BYTES)).getShort() != (short) 0x8001) {
            throw new IOException("Not a Thrift call");
        }
        TMessage call = new TBinaryProtocol(
                        new TMemoryInputTransport(peek(MAX_METHOD_NAME_BYTES)), MAX_METHOD_NAME_BYTES, 0)
                .readMessageBegin();
        in.skipNBytes(length);
        CallProcessor.reply(call, new TApplicationException(tooLarge(call.name, length)), reply());
    }

    private static String tooLarge(String method, int length) {
        return "The call %s has %d bytes, and Nimbus takes %d MiB at most."
                        .formatted(method, length, MAX_CALL_BYTES >> 20)
                + (method.startsWith("submit") ? " Load large data in open or prepare, not in a constructor." : "");
    }

    private byte[] peek(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.mark(count);
        in.readFully(bytes);
        in.reset();
        return bytes;
    }

    /** One for each reply, so that an idle connection holds no buffer. */
    private TProtocol reply() throws IOException, TException {
        return new TBinaryProtocol(
                new TFramedTransport(new TIOStreamTransport(new BufferedOutputStream(socket.getOutputStream()))));
    }
}
