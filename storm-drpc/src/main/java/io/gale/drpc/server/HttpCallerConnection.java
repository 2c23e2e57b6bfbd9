package io.gale.drpc.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.generated.DRPCExecutionException;
import org.jspecify.annotations.Nullable;

/** Serves {@code POST /drpc/function}, {@code GET /drpc/function} and {@code GET /drpc/function/argument}. */
final class HttpCallerConnection extends CallerConnection {
    private static final Pattern ROUTE = Pattern.compile("/drpc/([^/]+)(?:/(.*))?");
    private static final String USAGE =
            "Use GET /drpc/<function>/<argument>, or POST the argument to /drpc/<function>.";
    private static final int MAX_HEAD_BYTES = 16 << 10;

    private HttpCallerConnection(Broker broker) {
        super(broker);
    }

    static ChannelHandler[] handlers(Broker broker, BrowserGuard browsers, Optional<TokenGuard> tokens) {
        HttpCallerConnection connection = new HttpCallerConnection(broker);
        return new ChannelHandler[] {
            new HttpServerCodec(MAX_HEAD_BYTES, MAX_HEAD_BYTES, MAX_HEAD_BYTES),
            new HttpServerKeepAliveHandler(),
            new Doorman(browsers, tokens, connection::refuseUnread),
            connection.new BodyCollector(),
            connection
        };
    }

    @Override
    void receive(Object message) {
        FullHttpRequest request = (FullHttpRequest) message;
        HttpCall call = new HttpCall(request);
        if (request.decoderResult().isFailure()) {
            call.keepAlive = false;
            call.refuse(BAD_REQUEST, request.decoderResult().cause().getMessage() + " " + USAGE);
        } else {
            try {
                route(request, call);
            } catch (IllegalArgumentException badEscape) {
                call.refuse(BAD_REQUEST, "The path has a broken escape. Write a percent sign as %25.");
            }
        }
    }

    private void refuseUnread(HttpMessage head, Objection objection) {
        HttpCall call = new HttpCall(head);
        // A client that asked first will not send the body, which the decoder would go on waiting for.
        call.keepAlive &= !HttpUtil.is100ContinueExpected(head);
        call.refuse(objection.status(), objection.why());
    }

    private static void route(FullHttpRequest request, HttpCall call) {
        // Netty reads the request line as Latin-1, and some clients leave UTF-8 in it unescaped.
        String target = new String(request.uri().getBytes(ISO_8859_1), UTF_8);
        Matcher route = ROUTE.matcher(new QueryStringDecoder(target).rawPath());
        if (!route.matches()) {
            call.refuse(NOT_FOUND, USAGE);
            return;
        }
        String function = unescape(route.group(1));
        String inPath = unescape(Objects.requireNonNullElse(route.group(2), ""));
        if (request.method().equals(HttpMethod.GET)) {
            call.submit(function, inPath);
        } else if (request.method().equals(HttpMethod.POST) && inPath.isEmpty()) {
            call.submit(function, request.content().toString(HttpUtil.getCharset(request, UTF_8)));
        } else {
            call.refuse(METHOD_NOT_ALLOWED, USAGE);
        }
    }

    private static String unescape(String pathPart) {
        return new QueryStringDecoder(pathPart).path();
    }

    private final class HttpCall extends Call {
        private final HttpVersion version;
        private boolean keepAlive;

        HttpCall(HttpMessage request) {
            version = request.protocolVersion();
            keepAlive = HttpUtil.isKeepAlive(request);
        }

        @Override
        public void answer(String result) {
            respond(HttpReplies.result(context().alloc(), result));
        }

        @Override
        public void fail(DRPCExecutionException failure) {
            respond(HttpReplies.failure(context().alloc(), failure));
        }

        void refuse(HttpResponseStatus status, String why) {
            respond(HttpReplies.refusal(context().alloc(), status, why));
        }

        private void respond(FullHttpResponse response) {
            if (keepAlive) {
                HttpUtil.setKeepAlive(response.headers(), version, true);
            } else {
                HttpUtil.setKeepAlive(response, false);
            }
            reply(response);
        }
    }

    /** Netty's own refusal of a long body would not say why, and would jump the order of replies. */
    private final class BodyCollector extends HttpObjectAggregator {
        BodyCollector() {
            super(broker.settings().argumentBytes());
        }

        @Override
        protected @Nullable Object newContinueResponse(HttpMessage start, int limit, ChannelPipeline pipeline) {
            return isContentLengthInvalid(start, limit) ? null : super.newContinueResponse(start, limit, pipeline);
        }

        @Override
        protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage request) {
            String why = Failures.argumentTooLong(broker.settings()).get_msg();
            refuseUnread(request, new Objection(REQUEST_ENTITY_TOO_LARGE, why));
        }
    }
}
