package io.gale.drpc.server;

import io.gale.security.RefusalLog;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import javax.net.ssl.SSLException;
import org.apache.storm.thrift.TException;
import org.slf4j.LoggerFactory;

/** The last handler of every connection. Whatever goes wrong on one closes that one alone. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write or close leaves nothing to do: the peer is gone
abstract class Connection extends ChannelInboundHandlerAdapter {
    private static final RefusalLog LOG = new RefusalLog(LoggerFactory.getLogger(Connection.class)::warn);

    @SuppressWarnings("NullAway.Init") // set before the first event
    private ChannelHandlerContext context;

    /** Handles one decoded message, which is released afterwards. */
    abstract void receive(Object message) throws TException;

    /** Releases what the connection holds in the broker. */
    abstract void closed();

    final ChannelHandlerContext context() {
        return context;
    }

    final void send(Object message) {
        context.writeAndFlush(message, context.voidPromise());
    }

    @Override
    public final void handlerAdded(ChannelHandlerContext context) {
        this.context = context;
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object message) throws TException {
        try {
            receive(message);
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    /** A peer that does not read its replies is not read from either, which bounds them. */
    @Override
    public final void channelWritabilityChanged(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        closed();
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A failure of TLS comes wrapped, and that of a handshake has been logged.
        boolean lineBroke = cause instanceof IOException || cause.getCause() instanceof SSLException;
        if (!lineBroke && context.channel().isOpen()) {
            LOG.refused(context.channel().remoteAddress(), cause.toString());
        }
        context.close();
    }
}
