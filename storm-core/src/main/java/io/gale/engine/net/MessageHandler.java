package io.gale.engine.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cuts a connection's bytes into messages. Whatever is wrong with them closes that connection and nothing else. */
abstract class MessageHandler extends ByteToMessageDecoder {
    private static final Logger LOG = LoggerFactory.getLogger(MessageHandler.class);

    private final Transport owner;

    MessageHandler(Transport owner) {
        this.owner = owner;
    }

    /** Whether a hello has been accepted. Until then, a long message is refused on its length alone. */
    abstract boolean isGreeted();

    /** The connection ends before the greeting is over. A peer that tries again may cause this at any rate. */
    abstract void onFailedGreeting(Channel channel, Throwable cause);

    abstract void onMessage(Channel channel, byte type, ByteBuf body);

    abstract void onClosed(Channel channel);

    @Override
    public final void handlerAdded(ChannelHandlerContext context) {
        owner.own(context.channel());
    }

    @Override
    protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        while (in.readableBytes() >= Integer.BYTES) {
            if (!context.channel().isActive()) {
                in.skipBytes(in.readableBytes());
                return;
            }
            int length = in.getInt(in.readerIndex());
            if (length < 1 || length > (isGreeted() ? Protocol.MAX_MESSAGE_BYTES : Protocol.MAX_HELLO_BYTES)) {
                in.skipBytes(in.readableBytes());
                throw new CorruptedFrameException("a message claims " + length + " bytes");
            }
            if (in.readableBytes() < Integer.BYTES + length) {
                return;
            }
            ByteBuf body = in.skipBytes(Integer.BYTES).readSlice(length);
            onMessage(context.channel(), body.readByte(), body);
        }
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        onClosed(context.channel());
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof Error) {
            owner.peers().broke(cause);
        } else if (cause instanceof IOException) {
            LOG.debug("The connection with {} broke", context.channel().remoteAddress(), cause);
        } else if (!isGreeted()) {
            onFailedGreeting(context.channel(), cause);
        } else {
            LOG.warn("Closing the connection with {}: {}", context.channel().remoteAddress(), cause.toString());
        }
        Protocol.close(context.channel());
    }
}
