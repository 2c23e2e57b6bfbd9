package io.gale.drpc.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.config.Settings;
import io.gale.security.Audience;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.security.Tls;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP port of a server that has a cluster's key. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpsTest {
    private static final String CALLER = Keys.OURS.callerToken();

    @RegisterExtension
    final TestServer server = new TestServer();

    private Keyring key;
    private HttpClient http;

    @BeforeEach
    void serveWithAKey(@TempDir Path folder) throws IOException {
        key = Keys.save(folder.resolve("key"), KeyFile.of(Keys.OURS));
        server.with(Keyring.FILE, key.path().toString());
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(key.latest().context(Audience.WEB))
                .build();
    }

    @Test
    void aCallersOrOperatorsTokenCallsAsBearerOrPassword() throws Exception {
        server.serve("quote", text -> "<" + text + ">");
        String operator = Keys.OURS.token(Role.OPERATOR).orElseThrow();

        assertThat(new String[] {
                    "Bearer " + CALLER, "bearer  " + operator, basic("zoë:" + CALLER), basic(":" + operator)
                })
                .allSatisfy(authorization ->
                        assertThat(post(authorization, "é").body()).isEqualTo("<é>"));
    }

    @Test
    void anyOtherRequestIs401WithAChallengeOrForAViewer403() throws Exception {
        String[] wrong = {
            "",
            "Bearer",
            CALLER,
            "Bearer " + CALLER + "0",
            "Bearer " + Keys.OTHER.callerToken(),
            "Digest " + CALLER,
            "Basic !",
            basic(CALLER),
            basic(CALLER + ":")
        };

        assertThat(wrong).allSatisfy(authorization -> {
            HttpResponse<String> response = post(authorization, "x".repeat(100_000));
            assertThat(response.statusCode()).isEqualTo(401);
            assertThat(response.headers().allValues("WWW-Authenticate"))
                    .containsExactly("Bearer realm=\"Gale DRPC\"", "Basic realm=\"Gale DRPC\"");
            assertThat(response.body()).contains("storm key token caller").doesNotContain(CALLER);
        });
        assertThat(post("Bearer " + Keys.OURS.token(Role.VIEWER).orElseThrow(), "x")
                        .statusCode())
                .isEqualTo(403);
        assertThat(server.get().load()).isEqualTo(new Broker.Load(0, 0, 0));
    }

    @Test
    void aRefusalComesBeforeTheBodyWhichIsThenDroppedEvenIfItLooksLikeARequest() throws Exception {
        String body = request("DELETE /drpc/quote", CALLER);
        try (Socket socket = Tls.connect(key, dial())) {
            BufferedReader replies = replies(socket);

            write(socket, "POST /drpc/quote HTTP/1.1\r\nContent-Length: " + body.length() + "\r\n\r\n");
            assertThat(status(replies)).isEqualTo("401");
            write(socket, body + request("GET /elsewhere", CALLER));
            assertThat(status(replies)).isEqualTo("404");
            write(socket, "POST /drpc/quote HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 5\r\n\r\n");
            assertThat(status(replies)).isEqualTo("401");
            assertThat(replies.lines()).noneMatch(line -> line.contains("HTTP/1.1"));
        }
    }

    @Test
    void aRetiredTokenStopsWorkingOnAConnectionThatIsKeptAlive() throws Exception {
        try (Socket socket = Tls.connect(Keys.save(key.path().resolveSibling("copy"), KeyFile.of(Keys.OURS)), dial())) {
            BufferedReader replies = replies(socket);
            write(socket, request("GET /elsewhere", CALLER));
            assertThat(status(replies)).isEqualTo("404");

            Files.writeString(key.path(), KeyFile.of(Keys.OTHER).toJson());

            await().atMost(Duration.ofSeconds(60)).until(() -> {
                write(socket, request("GET /elsewhere", CALLER));
                return status(replies).equals("401");
            });
            write(socket, request("GET /elsewhere", Keys.OTHER.callerToken()));
            assertThat(status(replies)).isEqualTo("404");
        }
    }

    @Test
    void plainHttpIsToldToUseHttpsAndClosed() throws Exception {
        try (Socket socket = dial()) {
            write(socket, request("GET /drpc/quote", CALLER));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains("only HTTPS");
        }
        assertThat(server.get().load().requests()).isZero();
    }

    @Test
    void aConnectionThatShowsNoKeyOrNoTokenInTimeIsClosed() {
        EmbeddedChannel silent = new EmbeddedChannel();
        Seal.putOn(silent, key, Audience.CALLERS);
        EmbeddedChannel anonymous = afterRequest(request("GET /elsewhere", "guess"));
        EmbeddedChannel known = afterRequest(request("GET /elsewhere", CALLER));

        for (EmbeddedChannel channel : new EmbeddedChannel[] {silent, anonymous, known}) {
            channel.advanceTimeBy(Tls.HANDSHAKE_TIMEOUT.toMillis(), MILLISECONDS);
            channel.runPendingTasks();
            channel.releaseOutbound();
        }

        assertThat(silent.isOpen()).isFalse();
        assertThat(anonymous.isOpen()).isFalse();
        assertThat(known.isOpen()).isTrue();
    }

    private EmbeddedChannel afterRequest(String request) {
        Broker broker = new Broker(BrokerSettings.of(new Settings(Map.of())), System::nanoTime);
        EmbeddedChannel channel = new EmbeddedChannel(
                HttpCallerConnection.handlers(broker, BrowserGuard.onNetwork(), Optional.of(new TokenGuard(key))));
        channel.writeInbound(Unpooled.copiedBuffer(request, UTF_8));
        return channel;
    }

    private HttpResponse<String> post(String authorization, String body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("https://localhost:" + server.get().httpPort() + "/drpc/quote"))
                .POST(BodyPublishers.ofString(body));
        if (!authorization.isEmpty()) {
            request.header("Authorization", authorization);
        }
        return http.send(request.build(), BodyHandlers.ofString());
    }

    private static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    private static String request(String methodAndPath, String token) {
        return methodAndPath + " HTTP/1.1\r\nAuthorization: Bearer " + token + "\r\n\r\n";
    }

    private Socket dial() throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), server.get().httpPort());
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static BufferedReader replies(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    /** Reads on to the next status line, which follows the last body with no break. */
    private static String status(BufferedReader replies) {
        return replies.lines()
                .filter(line -> line.contains("HTTP/1.1 "))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*HTTP/1.1 (\\d+).*", "$1");
    }
}
