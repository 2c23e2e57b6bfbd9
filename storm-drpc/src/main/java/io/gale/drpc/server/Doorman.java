package io.gale.drpc.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gale.security.Tls;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.ReferenceCountUtil;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Judges each HTTP request of one connection by its headers, and drops the body of one that it refuses as it comes. */
final class Doorman extends ChannelInboundHandlerAdapter {
    private final BrowserGuard browsers;
    private final Optional<TokenGuard> tokens;
    private final BiConsumer<HttpRequest, Objection> refuse;
    private boolean refusing;
    private boolean everAdmitted;

    Doorman(BrowserGuard browsers, Optional<TokenGuard> tokens, BiConsumer<HttpRequest, Objection> refuse) {
        this.browsers = browsers;
        this.tokens = tokens;
        this.refuse = refuse;
    }

    /** Where tokens are needed, showing one is the last step of the handshake, and has its time limit. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // closing a closed channel does nothing
    public void channelActive(ChannelHandlerContext context) {
        if (tokens.isPresent()) {
            Runnable dismiss = () -> {
                if (!everAdmitted) {
                    context.close();
                }
            };
            context.executor().schedule(dismiss, Tls.HANDSHAKE_TIMEOUT.toMillis(), MILLISECONDS);
        }
        context.fireChannelActive();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            judge(request);
        }
        if (refusing) {
            ReferenceCountUtil.release(message);
        } else {
            context.fireChannelRead(message);
        }
    }

    private void judge(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            refusing = false; // It has no body, and is told what is wrong with it.
            return;
        }
        Optional<Objection> objection = browsers.objection(request.headers())
                .or(() -> tokens.flatMap(guard -> guard.objection(request.headers())));
        refusing = objection.isPresent();
        everAdmitted |= !refusing;
        objection.ifPresent(why -> refuse.accept(request, why));
    }
}
