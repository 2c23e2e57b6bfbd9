package io.gale.drpc.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.RefusalLog;
import io.gale.security.Tls;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import io.netty.util.ReferenceCountUtil;
import javax.net.ssl.SSLException;
import org.slf4j.LoggerFactory;

/**
 * TLS on one connection: no byte reaches the handlers behind it before the handshake has succeeded. This handler lies
 * beneath Netty's own, from where it sees to it that a refused peer learns why.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write or close leaves nothing to do: the peer is gone
final class Seal extends ChannelDuplexHandler {
    private static final RefusalLog LOG = new RefusalLog(LoggerFactory.getLogger(Seal.class)::warn);
    private static final long HEAR_OUT_SECONDS = 2;

    private boolean refused;

    private Seal() {}

    static void putOn(Channel channel, Keyring key, Audience audience) {
        Seal seal = new Seal();
        SslHandler tls = new SslHandler(Tls.serverEngine(key, audience));
        tls.setHandshakeTimeoutMillis(Tls.HANDSHAKE_TIMEOUT.toMillis());
        ChannelHandlerContext plain = channel.pipeline().addFirst(seal, tls).context(seal);
        tls.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess() && audience != Audience.WEB) {
                Tls.watch(key, tls.engine().getSession(), channel::isOpen, plain::close);
            } else if (handshake.cause() instanceof SSLException failure) {
                seal.refuse(plain, audience, failure);
            }
        });
    }

    /** Netty goes on to close the connection. */
    private void refuse(ChannelHandlerContext plain, Audience audience, SSLException failure) {
        refused = !(failure instanceof SslHandshakeTimeoutException);
        String why = failure.getMessage();
        if (failure instanceof NotSslRecordException) {
            why = "no TLS"; // Netty's message quotes what was sent, which may be a token.
            plain.writeAndFlush(tlsNeeded(plain.alloc(), audience));
        }
        LOG.refused(
                plain.channel().remoteAddress(),
                "it failed the TLS handshake at " + plain.channel().localAddress() + " (" + why + ")");
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        if (refused) {
            ReferenceCountUtil.release(bytes);
        } else {
            context.fireChannelRead(bytes);
        }
    }

    /** To close on a peer that is still writing would reset the connection before it has read its refusal. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (refused && context.channel() instanceof DuplexChannel socket) {
            socket.shutdownOutput();
            context.executor().schedule(() -> context.close(promise), HEAR_OUT_SECONDS, SECONDS);
        } else {
            context.close(promise);
        }
    }

    /** What a peer without TLS is told, in the protocol that it expects of the port. */
    private static ByteBuf tlsNeeded(ByteBufAllocator allocator, Audience audience) {
        return switch (audience) {
            case WEB -> HttpReplies.tlsNeeded(allocator);
            case CALLERS ->
                ThriftFrames.tlsNeeded(
                        allocator,
                        "Use Gale's client, and set " + Keyring.FILE
                                + " to that key or to a credential from `storm key caller`.");
            case MEMBERS ->
                ThriftFrames.tlsNeeded(allocator, "Copy the key to this worker's host, and restart its supervisor.");
        };
    }
}
