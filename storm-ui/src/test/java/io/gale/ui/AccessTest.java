package io.gale.ui;

import static io.gale.ui.Client.NAVIGATION;
import static io.gale.ui.Client.READ;
import static io.gale.ui.Client.bearer;
import static io.gale.ui.Keys.FIRST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.ui.Client.Reply;
import io.gale.ui.access.Gate;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tokens and logins, on a UI whose cluster has a key and no Nimbus. */
class AccessTest {
    private static final Set<String> OPEN =
            Set.of("GET /login.html", "POST /login.html", "POST /logout", "GET /health", "HEAD /health");

    private static final String VIEWER = FIRST.token(Role.VIEWER).orElseThrow();

    private static String keyFile;
    private static UiServer ui;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path dir) throws Exception {
        keyFile = Keys.write(dir.resolve("cluster.key"), KeyFile.of(FIRST)).toString();
        ui = UiServer.start(Map.of(Keyring.FILE, keyFile), 0);
        client = Client.trusting(FIRST, ui);
    }

    @AfterAll
    static void stop() {
        ui.close();
    }

    static List<String> closedRoutes() {
        List<String> all = ui.endpoints().stream()
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .map(endpoint -> endpoint.method.name() + " " + endpoint.path.replaceAll("\\{\\w+}|\\*", "x"))
                .toList();
        assertThat(all).containsAll(OPEN).contains("GET /metrics", "GET /log.txt", "POST /api/v1/topology/x/kill");
        return all.stream().filter(route -> !OPEN.contains(route)).toList();
    }

    static Stream<String> changes() {
        return closedRoutes().stream().filter(route -> !route.startsWith("GET "));
    }

    @ParameterizedTest
    @MethodSource("closedRoutes")
    void everyRouteNeedsATokenAndACallersWillNotDo(String route) throws IOException {
        assertThat(client.send(route).status()).isEqualTo(401);
        assertThat(client.send(route, bearer(FIRST, Role.CALLER)).text())
                .startsWith("HTTP/1.1 403")
                .contains("DRPC caller");
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aViewerChangesNothing(String route) throws IOException {
        String session = client.logIn(FIRST, Role.VIEWER).cookie();

        for (String login : List.of(bearer(FIRST, Role.VIEWER), session)) {
            assertThat(client.send(route, login).text())
                    .startsWith("HTTP/1.1 403")
                    .contains("storm key token operator");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /absent",
                "HEAD /metrics",
                "DELETE /metrics",
                "GET /health/",
                "GET /health/../metrics",
                "GET /assets/base.css/../live.js",
                "GET /metrics;/health",
                "GET /metrics?/health",
                READ
            })
    void whatIsNotListedAsOpenIsClosed(String request) throws IOException {
        assertThat(client.send(request).status()).isEqualTo(401);
    }

    @Test
    void aTokenComesAsABearersOrAsAPasswordAndNeverInAnAddress() throws IOException {
        String basic = Base64.getEncoder().encodeToString(("anyone:" + VIEWER).getBytes(UTF_8));

        for (String header : List.of("Bearer " + VIEWER, "bearer  " + VIEWER, "Basic " + basic)) {
            assertThat(client.send(READ, "Authorization: " + header).status()).isEqualTo(200);
        }
        assertThat(client.send(READ + "?token=" + VIEWER + "&access_token=" + VIEWER)
                        .status())
                .isEqualTo(401);
        assertThat(client.send("POST /login.html?token=" + VIEWER).text())
                .startsWith("HTTP/1.1 401")
                .doesNotContain(VIEWER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer", "Bearer wrong", "Basic !", "Basic Og==", "Negotiate x"})
    void anyOtherHeaderIsToldHowToGetAToken(String header) throws IOException {
        assertThat(client.send(READ, "Authorization: " + header).text())
                .startsWith("HTTP/1.1 401")
                .contains("storm key token viewer");
    }

    @Test
    void onlyProgramsAreAskedForAPassword() throws IOException {
        assertThat(client.send("GET /").headers("WWW-Authenticate")).anyMatch(way -> way.startsWith("Basic "));
        assertThat(client.send("GET /", "Sec-Fetch-Site: same-origin").headers("WWW-Authenticate"))
                .containsExactly("Bearer realm=\"Gale\"");
    }

    @Test
    void theLoginPageAndItsAssetsAreOpenAndUnderThePolicy() throws IOException {
        String page = client.send("GET /login.html").text();
        List<String> assets = Pattern.compile("assets/[\\w.]+")
                .matcher(page)
                .results()
                .map(asset -> asset.group())
                .toList();

        assertThat(page).contains("Content-Security-Policy: default-src 'none';", "storm key token operator");
        assertThat(assets)
                .isNotEmpty()
                .allSatisfy(asset ->
                        assertThat(client.send("GET /" + asset).status()).isEqualTo(200));
    }

    @Test
    void withoutATokenTheHealthRouteNamesNothing() throws IOException {
        assertThat(client.send("GET /health").text()).startsWith("HTTP/1.1 503").doesNotContain("Nimbus", "localhost");
    }

    @Test
    void aSessionIsARandomIdInAGuardedCookieUntilItsLogout() throws IOException {
        Reply login = client.sendBody("POST /login.html", "token=+" + VIEWER + "%0D%0A");
        String other = client.logIn(FIRST, Role.VIEWER).cookie();

        assertThat(login.text()).doesNotContain(VIEWER);
        assertThat(login.headers("Set-Cookie"))
                .singleElement()
                .asString()
                .matches("__Host-gale-\\w+=\\p{XDigit}{64};.*")
                .contains("; Secure", "; HttpOnly", "; SameSite=Lax", "; Path=/;");
        assertThat(client.send(READ, login.cookie()).status()).isEqualTo(200);

        assertThat(client.send("POST /logout", login.cookie()).headers("Location"))
                .containsExactly("login.html");

        assertThat(client.send(READ, login.cookie()).status()).isEqualTo(401);
        assertThat(client.send(READ, other).status()).isEqualTo(200);
    }

    @Test
    void aNewLoginEndsTheBrowsersEarlierSession() throws IOException {
        String earlier = client.logIn(FIRST, Role.OPERATOR).cookie();

        String later =
                client.sendBody("POST /login.html", "token=" + VIEWER, earlier).cookie();

        assertThat(client.send(READ, earlier).status()).isEqualTo(401);
        assertThat(client.send(READ, later).status()).isEqualTo(200);
    }

    @Test
    void aWrongTokenGetsNoSessionAndIsNotRepeated() throws IOException {
        String callers = FIRST.token(Role.CALLER).orElseThrow();

        for (String token : List.of(callers, VIEWER + "0", VIEWER + "%zz", "+".repeat(5000) + VIEWER)) {
            assertThat(client.sendBody("POST /login.html", "token=" + token).text())
                    .startsWith("HTTP/1.1 401")
                    .contains(token.equals(callers) ? "DRPC caller" : "not a token")
                    .doesNotContain("Set-Cookie", callers, VIEWER);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?topologies=-emitted", "topology.html?id=%3Ca%3E%26%C3%A9&window=:all-time"})
    void aSharedAddressLeadsBackToItsPage(String page) throws IOException {
        String login =
                client.send("GET /" + page, NAVIGATION).headers("Location").get(0);
        assertThat(login).startsWith("login.html");

        Reply loggedIn = client.sendBody("POST /" + login, "token=" + VIEWER, NAVIGATION);

        assertThat(loggedIn.headers("Location")).containsExactly("./" + page);
        assertThat(client.send("GET /" + login, loggedIn.cookie()).headers("Location"))
                .containsExactly("./" + page);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://other.example/",
                "//other.example",
                "/\\other.example",
                "../other",
                "..",
                "javascript:alert(1)",
                "index.html?\r\nSet-Cookie: a=b"
            })
    void aLoginLeadsNowhereElse(String next) throws IOException {
        assertThat(client.sendBody("POST /login.html?next=" + URLEncoder.encode(next, UTF_8), "token=" + VIEWER)
                        .headers("Location"))
                .containsExactly("./");
    }

    @ParameterizedTest
    @CsvSource({
        "Origin: https://localhost, 303",
        "'Origin: https://proxy.example\r\nSec-Fetch-Site: same-origin', 303",
        "Origin: http://localhost, 403",
        "Origin: https://other.example, 403",
        "Sec-Fetch-Site: same-site, 403"
    })
    void otherOriginsCannotLogABrowserInOrOut(String headers, int status) throws IOException {
        assertThat(client.sendBody("POST /login.html", "token=" + VIEWER, headers)
                        .status())
                .isEqualTo(status);
        assertThat(client.send("POST /logout", headers).status()).isEqualTo(status);
    }

    @Test
    void aProxysOwnLoginDoesNotHideTheSession() throws IOException {
        String session = client.logIn(FIRST, Role.VIEWER).cookie();

        assertThat(client.send(READ, "Authorization: Basic YTpi", session).status())
                .isEqualTo(200);
    }

    @Test
    void withActionsOffAnOperatorStillLogsInAndHasACookieApart() throws Exception {
        try (UiServer readOnly = UiServer.start(Map.of(Keyring.FILE, keyFile, Gate.ACTIONS_ENABLED, false), 0)) {
            Client other = Client.trusting(FIRST, readOnly);
            String session = other.logIn(FIRST, Role.OPERATOR).cookie();

            assertThat(other.send("POST /api/v1/topology/x/kill", session).text())
                    .startsWith("HTTP/1.1 403")
                    .contains(Gate.ACTIONS_ENABLED);
            assertThat(client.logIn(FIRST, Role.OPERATOR).cookie()).doesNotStartWith(session.split("=", 2)[0]);
        }
    }
}
