package io.gale.engine.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.CorruptedFrameException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a link connected: dials, says hello, and dials again when the line goes dead. The event loop owns it. */
final class Dialer {
    private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);
    private static final long FIRST_RETRY_MILLIS = 10;
    private static final long LAST_RETRY_MILLIS = 1000;
    private static final int CONNECT_MILLIS = 5000;
    /** A peer that misses this many of its signs of life is dialled anew. If it was only slow, nothing is lost. */
    private static final int SILENT_ROUNDS = 6;
    /** Acks wait for no more than this much data. */
    private static final WriteBufferWaterMark WATER_MARKS = new WriteBufferWaterMark(128 << 10, 256 << 10);

    private final Transport transport;
    private final InetSocketAddress peer;
    private final Link link;
    private final long session = ThreadLocalRandom.current().nextLong();

    /** How often each reason has come up since the last welcome. */
    private final Map<String, Integer> complaints = new HashMap<>();

    private @Nullable Channel channel;
    private boolean dialling;
    private long retryMillis = FIRST_RETRY_MILLIS;
    private long attempts;
    private int silentRounds;
    private boolean closed;

    Dialer(Transport transport, InetSocketAddress peer, Link link) {
        this.transport = transport;
        this.peer = peer;
        this.link = link;
    }

    /** Connects, unless that is done or under way. */
    void dial() {
        if (closed || dialling || channel != null) {
            return;
        }
        dialling = true;
        attempts++;
        transport.locate(peer, this::connect, this::failed);
    }

    /** The peer is known to be listening: it has just called. */
    void dialAtOnce() {
        retryMillis = FIRST_RETRY_MILLIS;
        dial();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener deals with both outcomes.
    private void connect(SocketAddress address) {
        transport
                .bootstrap()
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, WATER_MARKS)
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel made) {
                        transport.key().ifPresent(key -> made.pipeline().addLast(Seal.dialling(key)));
                        made.pipeline().addLast(new Handler());
                    }
                })
                .connect(address)
                .addListener((ChannelFutureListener) attempt -> {
                    if (attempt.isSuccess()) {
                        connected(attempt.channel());
                    } else {
                        failed(attempt.cause());
                    }
                });
    }

    private void connected(Channel open) {
        dialling = false;
        silentRounds = 0;
        channel = open;
        if (closed) {
            Protocol.close(open);
        } else {
            Protocol.send(open, Protocol.HELLO, transport.hello(session, peer)::write);
        }
    }

    private void failed(Throwable cause) {
        dialling = false;
        complain(cause);
        retry();
    }

    private void retry() {
        long attempt = attempts;
        transport.after(retryMillis, () -> {
            if (attempt == attempts) {
                dial();
            }
        });
        retryMillis = Math.min(2 * retryMillis, LAST_RETRY_MILLIS);
    }

    /** Workers start and die at any moment, so a reason is told only when it has lasted and come again, and then once. */
    private void complain(Throwable cause) {
        String reason = String.valueOf(cause.getMessage());
        if (closed || retryMillis < LAST_RETRY_MILLIS || complaints.merge(reason, 1, Integer::sum) != 2) {
            return;
        }
        if (cause instanceof Mismatch mismatch) {
            transport.peers().mismatched(mismatch);
        } else {
            LOG.warn("Still trying to reach worker {}: {}", Transport.name(peer), reason);
        }
    }

    /** Called once in each period in which the peer should give a sign of life. */
    void checkSilence() {
        if (++silentRounds > SILENT_ROUNDS) {
            Protocol.close(channel);
        }
    }

    void close() {
        closed = true;
        Protocol.close(channel);
    }

    boolean isClosed() {
        return closed;
    }

    private final class Handler extends MessageHandler {
        private boolean welcomed;
        /** The first thing that stood in the way of a welcome. */
        private @Nullable Throwable obstacle;

        Handler() {
            super(transport);
        }

        @Override
        boolean isGreeted() {
            return welcomed;
        }

        @Override
        void onFailedGreeting(Channel open, Throwable cause) {
            obstacle = Objects.requireNonNullElse(obstacle, cause);
        }

        @Override
        void onMessage(Channel open, byte type, ByteBuf body) {
            silentRounds = 0;
            if (welcomed && type == Protocol.RECEIPT) {
                link.receipt(body);
            } else if (!welcomed && type == Protocol.WELCOME) {
                welcomed = true;
                retryMillis = FIRST_RETRY_MILLIS;
                complaints.clear();
                link.welcomed(open, body.readLong(), body.readLong());
            } else if (!welcomed && type == Protocol.REFUSAL) {
                onFailedGreeting(open, refused(body));
            } else {
                throw new CorruptedFrameException("a message has type " + type);
            }
        }

        private Exception refused(ByteBuf body) {
            return switch (Protocol.Refusal.read(body)) {
                case VERSION -> Mismatch.version(peer, Protocol.Refusal.readVersion(body));
                case KEY -> Mismatch.noKeyHere(peer);
                case STRANGER -> new IOException("its port belongs to another worker");
                case EVICTED -> {
                    transport.peers().evicted();
                    yield new IOException("this worker is not in the newest placement");
                }
            };
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (context.channel().isWritable()) {
                link.drainSoon();
            }
        }

        @Override
        void onClosed(Channel gone) {
            if (gone.equals(channel)) {
                channel = null;
                link.disconnected();
                if (!welcomed) {
                    complain(whyUnwelcome(gone));
                }
                retry();
            }
        }

        private Throwable whyUnwelcome(Channel gone) {
            Optional<Throwable> mismatch =
                    Optional.ofNullable(gone.pipeline().get(Seal.class)).flatMap(seal -> seal.mismatch(peer));
            return mismatch.orElse(Objects.requireNonNullElse(obstacle, new IOException("it does not answer")));
        }
    }
}
