package io.gale.drpc.server;

import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import io.gale.text.QuietLog;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLException;
import org.slf4j.LoggerFactory;

/** Puts TLS in front of one port's connections. No byte reaches their handlers before the handshake has succeeded. */
final class Seals {
    private final Keyring key;
    private final Audience audience;
    private final QuietLog strangers = new QuietLog(LoggerFactory.getLogger(Seals.class), System::nanoTime);

    Seals(Keyring key, Audience audience) {
        this.key = key;
        this.audience = audience;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Netty closes the connection after a failed handshake
    void seal(Channel channel) {
        SslHandler tls = new SslHandler(Tls.serverEngine(key, audience));
        tls.setHandshakeTimeoutMillis(Tls.HANDSHAKE_TIMEOUT.toMillis());
        ChannelHandlerContext beneath = channel.pipeline().addFirst(tls).context(tls);
        tls.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess() && audience != Audience.WEB) {
                Tls.watch(key, tls.engine().getSession(), channel::isOpen, beneath::close);
            }
            if (handshake.cause() instanceof NotSslRecordException) {
                beneath.writeAndFlush(plainRefusal(channel.alloc()));
            }
            if (handshake.cause() instanceof SSLException refusal) {
                strangers.warn("Refusing the connection from " + channel.remoteAddress() + " to "
                        + channel.localAddress() + ", which failed the TLS handshake: " + refusal.getMessage());
            }
        });
    }

    /** What a peer without TLS is told, in the protocol that it expects of this port. */
    private ByteBuf plainRefusal(ByteBufAllocator allocator) {
        return switch (audience) {
            case WEB -> HttpReplies.tlsNeeded(allocator);
            case CALLERS ->
                ThriftFrames.tlsNeeded(
                        allocator,
                        "Use Gale's client, and set " + Keyring.FILE + " to a credential from `storm key caller`.");
            case MEMBERS ->
                ThriftFrames.tlsNeeded(
                        allocator,
                        "Copy the key to this worker's host, restart its"
                                + " supervisor, and run `storm kill_workers` there.");
        };
    }
}
