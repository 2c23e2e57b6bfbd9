package io.gale.engine.net;

import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.net.InetSocketAddress;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;

/**
 * Mutual TLS around one connection. No byte reaches the handler behind it before the peer has shown the cluster's key,
 * and the connection closes when that key is retired.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every failure closes the channel, whose handler hears of that.
final class Seal extends SslHandler {
    /** What the JDK puts in one record of TLS 1.3. Given more, it leaves a tail that must be copied to the next. */
    private static final int RECORD_BYTES = 16_367;

    private final Keyring key;

    private Seal(Keyring key, SSLEngine engine) {
        super(engine);
        this.key = key;
        setHandshakeTimeoutMillis(Tls.HANDSHAKE_TIMEOUT.toMillis());
        setWrapDataSize(RECORD_BYTES);
        setCumulator(Seal::gatherOnHeap);
    }

    static Seal dialling(Keyring key) {
        return new Seal(key, Tls.clientEngine(key));
    }

    static Seal accepting(Keyring key) {
        return new Seal(key, Tls.serverEngine(key, Audience.MEMBERS));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) throws Exception {
        Channel channel = context.channel();
        handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                Tls.watch(key, engine().getSession(), channel::isOpen, channel::close);
            } else if (handshake.cause() instanceof NotSslRecordException && !engine().getUseClientMode()) {
                // From this context it leaves in the clear, just before Netty closes the connection.
                context.writeAndFlush(Protocol.message(channel, Protocol.REFUSAL, 8, Protocol.Refusal.KEY::write));
            }
        });
        super.handlerAdded(context);
    }

    /** Frames are counted, so no cut can go unnoticed, and a farewell would only wait for a peer that does not read. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        context.close(promise);
    }

    /** What a failed handshake says of the peer that was dialled. One that is only slow says nothing. */
    Optional<Mismatch> mismatch(InetSocketAddress peer) {
        Throwable failure = handshakeFuture().cause();
        if (failure == null || failure instanceof SslHandshakeTimeoutException) {
            return Optional.empty();
        }
        return Optional.of(
                failure instanceof SSLHandshakeException ? Mismatch.otherKey(peer) : Mismatch.noKeyThere(peer));
    }

    /** The JDK decrypts a record where it lies, and does so faster in an array than in a socket's direct buffer. */
    private static ByteBuf gatherOnHeap(ByteBufAllocator allocator, ByteBuf held, ByteBuf arrived) {
        try {
            return allocator
                    .heapBuffer(held.readableBytes() + arrived.readableBytes())
                    .writeBytes(held)
                    .writeBytes(arrived);
        } finally {
            held.release();
            arrived.release();
        }
    }
}
