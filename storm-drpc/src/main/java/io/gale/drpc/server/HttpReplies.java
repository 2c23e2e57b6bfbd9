package io.gale.drpc.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;

import io.gale.text.Json;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.generated.DRPCExceptionType;
import org.apache.storm.generated.DRPCExecutionException;

/** What results and failures look like over HTTP. */
final class HttpReplies {
    private HttpReplies() {}

    static FullHttpResponse result(ByteBufAllocator allocator, String result) {
        return response(allocator, OK, "text/plain; charset=utf-8", result);
    }

    static FullHttpResponse failure(ByteBufAllocator allocator, DRPCExecutionException failure) {
        DRPCExceptionType type = Objects.requireNonNullElse(failure.get_type(), DRPCExceptionType.INTERNAL_ERROR);
        HttpResponseStatus status = switch (type) {
            case FAILED_REQUEST -> BAD_REQUEST;
            case SERVER_TIMEOUT -> GATEWAY_TIMEOUT;
            case SERVER_SHUTDOWN -> SERVICE_UNAVAILABLE;
            case INTERNAL_ERROR -> failure instanceof Failures.Overloaded ? SERVICE_UNAVAILABLE : INTERNAL_SERVER_ERROR;
        };
        return response(allocator, status, "application/json", error(type, failure.get_msg()));
    }

    /** For a request that never reaches the broker. */
    static FullHttpResponse refusal(ByteBufAllocator allocator, HttpResponseStatus status, String why) {
        FullHttpResponse response =
                response(allocator, status, "application/json", error(DRPCExceptionType.FAILED_REQUEST, why));
        if (status.equals(METHOD_NOT_ALLOWED)) {
            response.headers().set(HttpHeaderNames.ALLOW, "GET, POST");
        } else if (status.equals(UNAUTHORIZED)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, TokenGuard.CHALLENGES);
        }
        return response;
    }

    /** For plain HTTP on a port with TLS. It leaves beneath the codec, so it is bytes already. */
    static ByteBuf tlsNeeded(ByteBufAllocator allocator) {
        String body =
                error(DRPCExceptionType.FAILED_REQUEST, "This port takes only HTTPS. Start the address with https.");
        return ByteBufUtil.writeAscii(
                allocator,
                "HTTP/1.1 400 Bad Request\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: "
                        + body.length() + "\r\n\r\n" + body);
    }

    private static String error(DRPCExceptionType type, String message) {
        return Json.write(Map.of("error", type.name(), "errorMessage", message));
    }

    private static FullHttpResponse response(
            ByteBufAllocator allocator, HttpResponseStatus status, String contentType, String body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, ByteBufUtil.writeUtf8(allocator, body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set("x-content-type-options", "nosniff");
        return response;
    }
}
