package io.gale.drpc.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpTest {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    @RegisterExtension
    final TestServer server = new TestServer().with("drpc.max_buffer_size", 1000);

    @ParameterizedTest
    @CsvSource({
        "/drpc/quote, <>",
        "/drpc/quote/, <>",
        "/drpc/quote/hello, <hello>",
        "/drpc/quote/a+b%20%C3%A9%2F%25?ignored, <a+b é/%>",
        "/drpc/quote/http://example.com/a, <http://example.com/a>"
    })
    void getTakesTheArgumentFromThePath(String path, String result) throws Exception {
        serveQuote();
        assertThat(send(to(path)).body()).isEqualTo(result);
    }

    @Test
    void postTakesTheBodyInItsCharset() throws Exception {
        serveQuote();
        assertThat(send(to("/drpc/quote").POST(BodyPublishers.ofString("a=é\r\n")))
                        .body())
                .isEqualTo("<a=é\r\n>");
        HttpRequest.Builder latin = to("/drpc/quote")
                .header("Content-Type", "text/plain; charset=ISO-8859-1")
                .POST(BodyPublishers.ofString("é", ISO_8859_1));
        assertThat(send(latin).body()).isEqualTo("<é>");
    }

    @Test
    void aResultIsPlainTextThatBrowsersDoNotSniff() throws Exception {
        serveQuote();
        HttpResponse<String> response = send(to("/drpc/quote/script"));
        assertThat(response.headers().allValues("Content-Type")).containsExactly("text/plain; charset=utf-8");
        assertThat(response.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
    }

    @Test
    void aFailedRequestIs400WithItsReason() throws Exception {
        server.serve("picky", text -> {
            throw new IllegalArgumentException("no \"" + text + "\"");
        });
        assertError(send(to("/drpc/picky/x")), 400, "FAILED_REQUEST", "no \"x\"");
    }

    @Test
    void aTimeoutIs504() throws Exception {
        server.with("drpc.request.timeout.secs", 1);
        assertError(send(to("/drpc/nobody")), 504, "SERVER_TIMEOUT", "nothing serves");
    }

    @Test
    void aFullServerIs503() throws Exception {
        server.with(BrokerSettings.MAX_WAITING, 1);
        var first = HTTP.sendAsync(to("/drpc/nobody").build(), BodyHandlers.ofString());
        await().atMost(Duration.ofSeconds(60)).until(() -> server.get().load().requests() == 1);
        assertError(send(to("/drpc/nobody")), 503, "INTERNAL_ERROR", BrokerSettings.MAX_WAITING);
        server.get().close();
        assertError(first.get(), 503, "SERVER_SHUTDOWN", "Shutting Down");
    }

    @Test
    void aLongBodyIs413WithTheLimit() throws Exception {
        HttpRequest.Builder post = to("/drpc/quote").POST(BodyPublishers.ofString("x".repeat(100_000)));
        assertError(send(post), 413, "FAILED_REQUEST", "1000 bytes");
        assertThat(raw("POST /drpc/quote HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1001\r\n\r\n"))
                .startsWith("HTTP/1.1 413")
                .contains("1000 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "GET / HTTP/1.0, 404",
        "DELETE /drpc/quote HTTP/1.0, 405",
        "POST /drpc/quote/x HTTP/1.0, 405",
        "GET /drpc/quote/100% HTTP/1.0, 400",
        "nonsense, 400"
    })
    void aWrongRequestIsToldSo(String line, int status) throws Exception {
        assertThat(raw(line + "\r\n\r\n")).startsWith("HTTP/1.1 " + status).contains("errorMessage");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Origin: https://example.com",
                "Origin: null",
                "Sec-Fetch-Site: cross-site",
                "Sec-Fetch-Site: same-site",
                "Host: rebound.example.com:3774",
                "Host: localhost.example.com"
            })
    void aWebPageCannotCall(String header) throws Exception {
        assertThat(raw("GET /drpc/quote/x HTTP/1.0\r\n" + header + "\r\n\r\n")).startsWith("HTTP/1.1 403");
    }

    @Test
    void anAddressTypedIntoABrowserWorks() throws Exception {
        serveQuote();
        assertThat(raw("GET /drpc/quote/é HTTP/1.0\r\nHost: LocalHost:3774\r\nSec-Fetch-Site: none\r\n\r\n"))
                .endsWith("<é>");
    }

    private void serveQuote() {
        server.serve("quote", text -> "<" + text + ">");
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + server.get().httpPort() + path));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), BodyHandlers.ofString());
    }

    /** Returns all that the server says until it closes the connection. */
    private String raw(String request) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.get().httpPort())) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static void assertError(HttpResponse<String> response, int status, String type, String words) {
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(Json.parseObject(response.body()))
                .containsEntry("error", type)
                .extractingByKey("errorMessage")
                .asString()
                .contains(words);
    }
}
