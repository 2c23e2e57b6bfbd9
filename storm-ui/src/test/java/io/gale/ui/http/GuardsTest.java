package io.gale.ui.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.javalin.Javalin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests are written by hand, since the JDK's client will not set Host. All of them go to loopback. */
class GuardsTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final InetAddress EVERYWHERE = new InetSocketAddress(0).getAddress();
    private static final String OWN_HOST = "Host: localhost:8080";
    private static final AtomicInteger changes = new AtomicInteger();

    private static Javalin server;

    @BeforeAll
    static void start() throws IOException {
        server = serve(Map.of(OwnNames.SETTING, "Proxy.example"));
    }

    @AfterAll
    static void stop() {
        server.stop();
    }

    @BeforeEach
    void forget() {
        changes.set(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "User-Agent: curl",
                "Origin: http://localhost:8080",
                "Origin: https://localhost:8080",
                "Origin: https://proxy.example\r\nSec-Fetch-Site: same-origin"
            })
    void programsAndTheUisOwnPagesMayChangeThings(String headers) throws IOException {
        assertThat(send(server, "POST /change", OWN_HOST, headers)).startsWith("HTTP/1.1 200");
        assertThat(changes).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Origin: http://other.example",
                "Origin: http://localhost:8081",
                "Origin: http://localhost:8080.other.example",
                "Origin: null",
                "Sec-Fetch-Site: cross-site",
                "Sec-Fetch-Site: same-site\r\nOrigin: http://localhost:8080"
            })
    void pagesOfOtherOriginsMayNot(String headers) throws IOException {
        assertThat(send(server, "POST /change", OWN_HOST, headers))
                .startsWith("HTTP/1.1 403")
                .contains("other origins");
        assertThat(changes).hasValue(0);
    }

    @Test
    void noOtherMethodMakesAChange() throws IOException {
        assertThat(send(server, "GET /change", OWN_HOST)).startsWith("HTTP/1.1 405");
        assertThat(send(server, "GET /change", OWN_HOST, "X-HTTP-Method-Override: POST"))
                .startsWith("HTTP/1.1 405");
        assertThat(changes).hasValue(0);
    }

    @Test
    void otherOriginsAreNeverAllowedToRead() throws IOException {
        String origin = "Origin: http://other.example";

        assertThat(send(server, "OPTIONS /change", OWN_HOST, origin, "Access-Control-Request-Method: POST"))
                .startsWith("HTTP/1.1 403")
                .doesNotContainIgnoringCase("Access-Control");
        assertThat(send(server, "GET /read?callback=steal", OWN_HOST, origin))
                .doesNotContainIgnoringCase("Access-Control", "steal")
                .contains("Cross-Origin-Resource-Policy: same-origin");
    }

    @ParameterizedTest
    @CsvSource({
        "cross-site, document, 200",
        "none, document, 200",
        "same-origin, empty, 200",
        "cross-site, image, 403",
        "cross-site, iframe, 403",
        "same-site, empty, 403"
    })
    void otherOriginsMayLinkToItButNotLoadFromIt(String site, String destination, int status) throws IOException {
        assertThat(send(server, "GET /read", OWN_HOST, "Sec-Fetch-Site: " + site, "Sec-Fetch-Dest: " + destination))
                .startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "LOCALHOST:9", "127.0.0.1:8080", "[::1]:8080", "proxy.example"})
    void itAnswersToItsOwnNames(String host) throws IOException {
        assertThat(send(server, "GET /read", "Host: " + host)).startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @ValueSource(strings = {"other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1"})
    void itAnswersToNoOtherEvenFromThatOrigin(String host) throws IOException {
        assertThat(send(server, "GET /read", "Host: " + host, "X-Forwarded-Host: localhost"))
                .startsWith("HTTP/1.1 403")
                .contains(OwnNames.SETTING);
        assertThat(send(server, "POST /change", "Host: " + host, "Origin: http://" + host))
                .startsWith("HTTP/1.1 403");
        assertThat(changes).hasValue(0);
    }

    @Test
    void onANetworkAnyAddressWillDoButNotAnyName() {
        OwnNames names = new OwnNames(Map.of("ui.host", "0.0.0.0", "nimbus.seeds", "master.example"), EVERYWHERE);

        assertThat(new String[] {"192.0.2.1", "[2001:db8::1]", "master.example", "localhost"})
                .allMatch(names::include);
        assertThat(new String[] {"other.example", "192.0.2.1.other.example"}).noneMatch(names::include);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/read", "/fault", "/%3Cscript%3E"})
    void everyReplyIsJsonUnderThePolicyAndNoneHasATrace(String path) throws IOException {
        assertThat(send(server, "GET " + path, OWN_HOST))
                .contains("Content-Security-Policy: default-src 'none';", "nosniff", "Content-Type: application/json")
                .doesNotContain("unsafe", "private detail", "io.gale", "Jetty");
    }

    @Test
    void anErrorOfTheJvmGetsABareStatus() throws IOException {
        assertThat(send(server, "GET /error", OWN_HOST))
                .startsWith("HTTP/1.1 500")
                .endsWith("\r\n\r\n");
    }

    @Test
    void aMalformedRequestGetsNoTraceEither() throws IOException {
        assertThat(send(server, "GET /%zz<script>", OWN_HOST))
                .startsWith("HTTP/1.1 400")
                .doesNotContain("<script>", "Exception", "org.eclipse");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 10\r\n\r\n{}",
                "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
                "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nzz\r\n"
            })
    void aBrokenBodyIsItsSendersFault(String rest) throws IOException {
        assertThat(post(rest)).startsWith("HTTP/1.1 400").contains("cut short");
    }

    @Test
    void aBodyOfUnknownLengthHasTheLimitToo() throws IOException {
        int bytes = Guards.MAX_BODY_BYTES + 1;
        String chunks = Integer.toHexString(bytes) + "\r\n" + " ".repeat(bytes) + "\r\n0\r\n\r\n";

        assertThat(post("Transfer-Encoding: chunked\r\n\r\n" + chunks)).startsWith("HTTP/1.1 413");
    }

    private static String post(String rest) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, server.port())) {
            socket.getOutputStream().write(("POST /echo HTTP/1.1\r\n" + OWN_HOST + "\r\n" + rest).getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static Javalin serve(Map<String, Object> conf) throws IOException {
        Listener listener = Listener.bind(new InetSocketAddress(LOOPBACK, 0), "ui.port", Optional.empty());
        return Javalin.start(config -> {
            listener.attachTo(config);
            new Guards(conf, listener).mount(config);
            Failures.mount(config);
            config.routes.get("/read", request -> Replies.json(request, Map.of()));
            config.routes.post("/change", request -> changes.incrementAndGet());
            config.routes.post("/echo", request -> request.result(Bodies.textOf(request)));
            config.routes.get("/fault", request -> {
                throw new IllegalStateException("private detail");
            });
            config.routes.get("/error", request -> {
                throw new StackOverflowError("private detail");
            });
        });
    }

    private static String send(Javalin to, String request, String... headers) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, to.port())) {
            String head = request + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
