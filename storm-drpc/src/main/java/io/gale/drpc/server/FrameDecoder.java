package io.gale.drpc.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.List;

/**
 * Cuts a stream into Thrift frames. Of a frame that is over the limit it keeps only the start, which is enough to
 * tell its sender why it is refused.
 */
final class FrameDecoder extends ByteToMessageDecoder {
    /** Thrift's own limit on a message. A longer "frame" is some other protocol. */
    private static final int ABSURD_BYTES = 100 << 20;

    private static final int HEADER_BYTES = 64;

    /** A frame without its length; only its start, unless it is whole. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Frame(byte[] bytes, boolean whole) {}

    private final int maxBytes;
    private int toSkip;

    FrameDecoder(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (toSkip > 0) {
            int skipped = Math.min(toSkip, in.readableBytes());
            in.skipBytes(skipped);
            toSkip -= skipped;
        } else if (in.readableBytes() >= Integer.BYTES) {
            int length = in.getInt(in.readerIndex());
            if (length <= 0 || length > ABSURD_BYTES) {
                toSkip = Integer.MAX_VALUE;
                throw new CorruptedFrameException("it does not speak framed Thrift");
            }
            int kept = length <= maxBytes ? length : HEADER_BYTES;
            if (in.readableBytes() >= Integer.BYTES + kept) {
                byte[] bytes = new byte[kept];
                in.skipBytes(Integer.BYTES).readBytes(bytes);
                toSkip = length - kept;
                out.add(new Frame(bytes, toSkip == 0));
            }
        }
    }
}
