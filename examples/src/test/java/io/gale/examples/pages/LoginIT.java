package io.gale.examples.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.gale.examples.harness.Chromium;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.rest.Prometheus;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A browser and a Prometheus at the UI of a cluster that has a key. storm-ui's own tests try each route and header. */
class LoginIT {
    private static final String TOPOLOGY = "topology.html?id=orders&tab=workers";

    @RegisterExtension
    @Order(1)
    static final Chromium chromium = new Chromium();

    @RegisterExtension
    @Order(2)
    static final TestCluster cluster = TestCluster.empty()
            .withKey()
            .with("dev")
            .set("ui.https.port", Ports.free())
            .set("dev.childopts", "-XX:TieredStopAtLevel=1");

    private static final String ADDRESS = "https://127.0.0.1:" + cluster.port("ui.https.port") + "/";

    private static String viewer;

    @BeforeAll
    static void submit() {
        cluster.submit(Orders.class, "orders", 10);
        viewer = cluster.storm("key", "token", "viewer").succeeded().out();
    }

    @Test
    void devPrintsAnHttpsAddressOnStormsPortForIt() {
        assertThat(cluster.daemon("dev").out()).contains(ADDRESS);
    }

    @Test
    void aViewerLogsInAndOutAndThenAnOperatorActs() throws IOException {
        String operator = cluster.storm("key", "token", "operator").succeeded().out();
        Page page = chromium.open(
                ADDRESS + TOPOLOGY,
                new Browser.NewContextOptions().setIgnoreHTTPSErrors(true).setColorScheme(ColorScheme.DARK));
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(15, 18, 22)");
        logIn(page, "not a token");
        assertThat(page.locator("#refusal")).containsText("not a token of the cluster's key");

        logIn(page, viewer);
        assertThat(page).hasURL(ADDRESS + TOPOLOGY);
        assertThat(page.locator("#workers")).containsText("Running");
        assertThat(page.locator("#logout")).containsText("Viewer");
        assertThat(page.locator("main button, dialog")).hasCount(0);
        assertThat(page.evaluate("document.cookie")).isEqualTo("");

        Page otherTab = page.context().newPage();
        otherTab.navigate(page.url());
        otherTab.locator("#workers a", new Page.LocatorOptions().setHasText("Log"))
                .click();
        assertThat(otherTab.locator("#log")).isVisible();
        otherTab.getByText("Log out").click();
        assertThat(otherTab).hasURL(ADDRESS + "login.html");
        otherTab.close();

        // The first tab is live, and finds out by itself.
        logIn(page, operator);
        assertThat(page).hasURL(ADDRESS + TOPOLOGY);
        page.locator("[data-opens=switch-dialog]").click();
        page.locator("dialog[open] .primary").click();
        assertThat(page.locator("#status")).hasText("Inactive");

        assertThat(Files.readString(cluster.dir("dev").resolve("logs/dev.log")))
                .contains("has logged in as OPERATOR")
                .doesNotContain(viewer.strip(), operator.strip());
    }

    @Test
    void prometheusScrapesItAsTheManualSays() throws IOException {
        Files.writeString(cluster.dir().resolve("gale-token"), viewer);
        Files.writeString(
                cluster.dir().resolve("gale.pem"),
                cluster.storm("key", "certificate").succeeded().out());
        String manuals = Manual.code("prometheus.md", "yaml").replace("8080", "" + cluster.port("ui.https.port"));

        try (Prometheus prometheus = Prometheus.start(cluster, "global: {scrape_interval: 1s}\n" + manuals)) {
            await().untilAsserted(() -> assertThat(prometheus
                            .query("gale_topology_workers{topology='orders'}")
                            .values())
                    .containsExactly(1.0));
        }
    }

    /** By the keyboard alone. */
    private static void logIn(Page page, String token) {
        assertThat(page.getByLabel("Token")).isFocused();
        page.keyboard().type(token.strip() + "\n");
    }
}
