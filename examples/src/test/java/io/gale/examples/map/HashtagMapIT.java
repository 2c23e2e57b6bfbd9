package io.gale.examples.map;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions.HasTextOptions;
import io.gale.examples.harness.Chromium;
import io.gale.examples.harness.Command;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.RedisServer;
import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

class HashtagMapIT {
    private static final String HOSTILE = "<img src=x onerror=alert(1)></script>";

    @RegisterExtension
    @Order(1)
    static final Chromium chromium = new Chromium();

    @RegisterExtension
    @Order(2)
    static final TestCluster cluster = TestCluster.standard();

    private final int port = Ports.free();

    @Test
    void showsTheTopOfAFileFromAClusterThroughAGivenRedis() throws IOException {
        List<String> lines = new ArrayList<>(List.of(post(HOSTILE + " #Café", 0, 0), "not a post"));
        for (int tag = 10; tag < 30; tag++) {
            lines.add(post("#tag" + tag, 10, tag));
            lines.add(post("#TAG" + tag, 20, tag));
        }
        lines.addAll(List.of(post("#cafe\u0301 #Café", 60, -90), post("#CAFÉ", -60, 90), post("No hashtag", 1, 1)));
        Path file = Files.writeString(cluster.dir().resolve("<b>é.jsonl"), "\uFEFF" + String.join("\r\n", lines));

        try (RedisServer redis = RedisServer.start()) {
            Command example = run(file, "--cluster", "--redis", redis.host() + ":" + redis.port());
            Page page = chromium.open(address(example));

            assertThat(page.locator("#status")).hasText("End of the file");
            assertThat(page.locator("#source")).hasText("<b>é.jsonl");
            assertThat(page.locator("#problem")).hasText("Skipped 1 line. Line 2 is not a JSON object.");
            List<String> rows = new ArrayList<>(List.of("#café3"));
            for (int tag = 10; tag < 29; tag++) {
                rows.add("#tag" + tag + "2");
            }
            assertThat(page.locator("#ranking li"))
                    .hasText(rows.toArray(String[]::new), new HasTextOptions().setIgnoreCase(true));
            assertThat(page.locator(".dot")).hasCount(3 + 19 * 2);

            page.locator("#ranking button").first().press("Enter");
            assertThat(page.locator(".dot")).hasCount(3);
            assertThat(page.locator("#feed .text").filter(new Locator.FilterOptions().setHasText("onerror")))
                    .hasText(HOSTILE + " #Café");
            assertThat(page.locator("#feed .place").first()).hasText(HOSTILE);
            assertThat(page.locator("main img")).hasCount(0);
            Locator atZeroZero = page.locator(".dot", new Page.LocatorOptions().setHasText("onerror"));
            assertThat(Double.parseDouble(atZeroZero.getAttribute("cx"))).isCloseTo(500, within(1.0));
            assertThat(Double.parseDouble(atZeroZero.getAttribute("cy"))).isCloseTo(261, within(1.0));

            redis.client().clientKill(new ClientKillParams().type(ClientType.PUBSUB));
            await("the page's server to subscribe again")
                    .until(() -> !redis.client().pubsubChannels().isEmpty());
            assertThat(redis.client().dbSize()).isZero();

            stop(example);
            try (NimbusClient nimbus = cluster.nimbus()) {
                await().until(() -> nimbus.getClient().isTopologyNameAllowed("hashtags"));
            }
        }
    }

    @Test
    void runsByItselfOnSyntheticPosts() throws IOException {
        Programs.require("redis-server");
        Command example = run();
        Page phone = chromium.open(address(example), new Browser.NewContextOptions().setViewportSize(360, 740));

        assertThat(phone.locator("#source")).hasText("Synthetic posts, seed 1");
        assertThat(phone.locator("#ranking li")).hasCount(20);
        assertThat(phone.locator("#feed li")).hasCount(6);
        assertThat(phone.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
        phone.locator("#pause").click();
        assertThat(phone.locator("#status")).hasText("Paused");
        phone.locator("#pause").click();
        assertThat(phone.locator("#status")).hasText("Live");

        assertThat(get("localhost")).startsWith("HTTP/1.1 200").contains("default-src 'none'");
        assertThat(get("localhost.example.com")).startsWith("HTTP/1.1 403");

        List<ProcessHandle> redis = example.process().children().toList();
        stop(example);
        assertThat(redis).hasSize(1).noneMatch(ProcessHandle::isAlive);
        assertThat(phone.locator("#status")).hasText("The example has stopped");
    }

    @Test
    void saysWhatItCannotUse() {
        assertThat(run("missing.jsonl").result().refusal()).contains("missing.jsonl is not a file");
        assertThat(run("--redis", "127.0.0.1:" + Ports.free()).result().refusal())
                .contains("Cannot use the Redis at 127.0.0.1");
    }

    private static String post(String text, double lat, double lon) {
        return Json.write(Map.of("text", text, "lat", lat, "lon", lon, "place", HOSTILE));
    }

    private Command run(Object... args) {
        ProcessBuilder command = cluster.builder(TestCluster.CLIENT, args);
        command.command()
                .set(0, TestCluster.HOME.resolve("examples/hashtags/run").toString());
        command.command().add("--port=" + port);
        return cluster.launch(command);
    }

    private String address(Command example) {
        String address = "http://localhost:" + port + "/";
        example.awaitOutput(address);
        return address;
    }

    private static void stop(Command example) {
        example.process().destroy();
        assertThat(example.result().err()).doesNotContain("could not stop", "Exception");
    }

    private String get(String host) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(("GET / HTTP/1.0\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
