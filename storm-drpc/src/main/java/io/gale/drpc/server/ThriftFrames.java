package io.gale.drpc.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufOutputStream;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TConfiguration;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializable;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TMessage;
import org.apache.storm.thrift.protocol.TMessageType;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TIOStreamTransport;
import org.apache.storm.thrift.transport.TMemoryInputTransport;

/** Thrift's binary protocol over Netty's buffers. */
final class ThriftFrames {
    interface Content {
        void write(TProtocol out) throws TException;
    }

    private ThriftFrames() {}

    /** No string or list may claim to be longer than the frame that holds it. */
    static TProtocol reader(FrameDecoder.Frame frame) throws TException {
        byte[] bytes = frame.bytes();
        return new TBinaryProtocol(new TMemoryInputTransport(bytes), bytes.length, bytes.length);
    }

    static ByteBuf message(ByteBufAllocator allocator, TMessage header, TSerializable body) {
        return frame(allocator, out -> {
            out.writeMessageBegin(header);
            body.write(out);
        });
    }

    /** For plain Thrift on a port with TLS. A client throws it, whichever call it made. */
    static ByteBuf tlsNeeded(ByteBufAllocator allocator, String wayOut) {
        return message(
                allocator,
                new TMessage("", TMessageType.EXCEPTION, 0),
                new TApplicationException(
                        TApplicationException.INVALID_PROTOCOL,
                        "This DRPC server has a cluster's key, and takes only TLS. " + wayOut));
    }

    /** Returns the content with its length in front. */
    static ByteBuf frame(ByteBufAllocator allocator, Content content) {
        ByteBuf frame = allocator.ioBuffer().writeInt(0);
        try {
            content.write(new TBinaryProtocol(
                    new TIOStreamTransport(TConfiguration.DEFAULT, new ByteBufOutputStream(frame))));
            return frame.setInt(0, frame.readableBytes() - Integer.BYTES);
        } catch (TException | RuntimeException e) {
            frame.release();
            throw new IllegalArgumentException("malformed message: " + e.getMessage(), e);
        }
    }
}
