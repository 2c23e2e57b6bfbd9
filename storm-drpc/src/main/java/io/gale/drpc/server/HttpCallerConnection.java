package io.gale.drpc.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.text.Json;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.generated.DRPCExceptionType;
import org.apache.storm.generated.DRPCExecutionException;
import org.jspecify.annotations.Nullable;

/** Serves {@code POST /drpc/function}, {@code GET /drpc/function} and {@code GET /drpc/function/argument}. */
final class HttpCallerConnection extends CallerConnection {
    private static final Pattern ROUTE = Pattern.compile("/drpc/([^/]+)(?:/(.*))?");
    private static final String USAGE =
            "Use GET /drpc/<function>/<argument>, or POST the argument to /drpc/<function>.";
    private static final int MAX_HEAD_BYTES = 16 << 10;

    private final BrowserGuard guard;

    private HttpCallerConnection(Broker broker, BrowserGuard guard) {
        super(broker);
        this.guard = guard;
    }

    static ChannelHandler[] handlers(Broker broker, BrowserGuard guard) {
        HttpCallerConnection connection = new HttpCallerConnection(broker, guard);
        return new ChannelHandler[] {
            new HttpServerCodec(MAX_HEAD_BYTES, MAX_HEAD_BYTES, MAX_HEAD_BYTES),
            new HttpServerKeepAliveHandler(),
            connection.new BodyCollector(),
            connection
        };
    }

    @Override
    void receive(Object message) {
        FullHttpRequest request = (FullHttpRequest) message;
        HttpCall call = new HttpCall(request);
        Optional<String> objection = guard.objection(request.headers());
        if (request.decoderResult().isFailure()) {
            call.keepAlive = false;
            call.refuse(BAD_REQUEST, request.decoderResult().cause().getMessage() + " " + USAGE);
        } else if (objection.isPresent()) {
            call.refuse(FORBIDDEN, objection.get());
        } else {
            try {
                route(request, call);
            } catch (IllegalArgumentException badEscape) {
                call.refuse(BAD_REQUEST, "The path has a broken escape. Write a percent sign as %25.");
            }
        }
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
            respond(OK, "text/plain; charset=utf-8", result);
        }

        @Override
        public void fail(DRPCExecutionException failure) {
            DRPCExceptionType type = Objects.requireNonNullElse(failure.get_type(), DRPCExceptionType.INTERNAL_ERROR);
            HttpResponseStatus status = switch (type) {
                case FAILED_REQUEST -> BAD_REQUEST;
                case SERVER_TIMEOUT -> GATEWAY_TIMEOUT;
                case SERVER_SHUTDOWN -> SERVICE_UNAVAILABLE;
                case INTERNAL_ERROR ->
                    failure instanceof Failures.Overloaded ? SERVICE_UNAVAILABLE : INTERNAL_SERVER_ERROR;
            };
            respondWithError(status, type, failure.get_msg());
        }

        void refuse(HttpResponseStatus status, String why) {
            respondWithError(status, DRPCExceptionType.FAILED_REQUEST, why);
        }

        private void respondWithError(HttpResponseStatus status, DRPCExceptionType type, String message) {
            respond(status, "application/json", Json.write(Map.of("error", type.name(), "errorMessage", message)));
        }

        private void respond(HttpResponseStatus status, String contentType, String body) {
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    status,
                    ByteBufUtil.writeUtf8(context().alloc(), body));
            response.headers()
                    .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                    .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                    .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                    .set("x-content-type-options", "nosniff");
            if (status.equals(METHOD_NOT_ALLOWED)) {
                response.headers().set(HttpHeaderNames.ALLOW, "GET, POST");
            }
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
            HttpCall call = new HttpCall(request);
            // A client that asked first will not send the body, which the decoder would go on waiting for.
            call.keepAlive &= !HttpUtil.is100ContinueExpected(request);
            call.refuse(
                    REQUEST_ENTITY_TOO_LARGE,
                    Failures.argumentTooLong(broker.settings()).get_msg());
        }
    }
}
