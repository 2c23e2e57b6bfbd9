package io.gale.examples.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.SWITCH;
import static io.gale.examples.pages.Hostile.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import io.gale.examples.harness.Chromium;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An operator's day in a real browser, in order: an empty cluster, two troubled topologies, and the loss of Nimbus. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PagesIT {
    private static final int READ_ONLY_PORT = Ports.free();

    @RegisterExtension
    @Order(1)
    static final Chromium chromium = new Chromium();

    @RegisterExtension
    @Order(2)
    static final TestCluster cluster = TestCluster.standard()
            .with("ui", "ui-2")
            .set("ui-2", "ui.port", READ_ONLY_PORT)
            .set("ui-2", "ui.actions.enabled", false)
            .set("vault.token", "hunter2");

    /** Submits both topologies from one JVM. */
    static final class Both {
        public static void main(String[] args) throws Exception {
            Orders.main(new String[] {"orders", "400"});
            Hostile.main(args);
        }
    }

    @Test
    @Order(1)
    void anEmptyClusterSaysWhatToDoAndShowsTopologiesAsTheyCome() {
        Page page = open("");
        assertThat(page.locator("#no-topologies")).containsText("storm jar");
        assertThat(page.locator("#nimbuses")).containsText("Leader");

        cluster.submit(Both.class);

        assertThat(page.locator("#topologies tbody tr")).hasCount(2);
        assertThat(page.locator("#no-topologies")).hasCount(0);
    }

    @Test
    @Order(2)
    void aLogIsFollowedPagedSearchedAndDownloaded() throws IOException {
        Page page = topology(Hostile.NAME, "&tab=logs");
        page.locator("#logging a").first().click();
        Locator lines = page.locator("#log > div");
        assertThat(page.locator("#log .warn").first()).containsText(MARKUP);
        String last = lines.last().getAttribute("id");
        assertThat(lines.last()).not().hasId(last);
        assertThat(lines.last()).isInViewport();
        page.locator("#log").evaluate("log => log.scrollTop = 0");
        assertThat(page.locator("#live")).hasText("Paused");

        StringBuilder paged = new StringBuilder();
        for (String step = "Start"; !paged.toString().contains("Refusing tuple"); step = "Newer") {
            String first = lines.first().getAttribute("id");
            find(page, LINK, step).click();
            assertThat(lines.first()).not().hasId(first);
            paged.append(page.locator("#log").innerText());
        }
        assertThat(openingLinesIn(paged.toString()))
                .isEqualTo(
                        IntStream.rangeClosed(1, Hostile.OPENING_LINES).boxed().toList());

        page.keyboard().press("/");
        page.keyboard().type("OPENING LINE 1234.\n");
        assertThat(page.locator(".hits mark")).hasText("Opening line 1234.");
        page.locator(".hits a").click();
        assertThat(page.locator("#log [aria-current]")).containsText("Opening line 1234.");
        assertThat(page.locator("#log [aria-current]")).isInViewport();

        Download download = page.waitForDownload(find(page, LINK, "Download")::click);
        assertThat(download.suggestedFilename()).matches("[\\w.-]+");
        assertThat(openingLinesIn(Files.readString(download.path()))).hasSize(Hostile.OPENING_LINES);
        assertNothingInjected(page);

        page.navigate(page.url() + "&file=../../../../storm.yaml");
        assertThat(page.locator("#trouble")).containsText("no such log");
    }

    @Test
    @Order(3)
    void aLogLevelIsSetFoundInTheLogsAndReset() {
        Page page = topology(Hostile.NAME, "&tab=logs");
        find(page, BUTTON, "Set a level").click();
        page.getByLabel("Logger").fill(" ");
        confirm(page, "Set");
        assertThat(page.locator("dialog[open] .refusal")).containsText("A logger needs a name");
        page.getByLabel("Logger").fill(Hostile.class.getName());
        confirm(page, "Set");
        assertThat(page.locator("#levels")).containsText(Hostile.class.getName() + " DEBUG");

        Locator search = page.getByLabel("Search the logs of all workers");
        search.fill("a detail");
        awaitUpdate(page);
        assertThat(search).hasValue("a detail");
        assertThat(search).isFocused();
        await().until(() -> cluster.workerLogs(Hostile.NAME).contains("A detail"));
        find(page, BUTTON, "Search").click();
        assertThat(page.locator(".hits a").first()).containsText("[DEBUG] A detail");

        find(page, BUTTON, "Reset").click();
        confirm(page, "Reset");
        assertThat(page.locator("#levels")).containsText("Every logger has its usual level");
    }

    @Test
    @Order(4)
    void settingsAreFilteredAndHaveNoSecrets() {
        Page page = open("");
        find(page, LINK, "Configuration").click();
        page.getByLabel("Filter settings").fill("vault");
        assertThat(page.locator(".settings > div:visible")).hasText("vault.token *****");
        assertThat(page.content()).doesNotContain("hunter2");

        page = topology("orders", "&tab=configuration");
        page.getByLabel("Filter settings").fill("db.example");
        awaitUpdate(page);
        assertThat(page.locator(".settings > div:visible")).containsText("password=*****");
        assertThat(page.getByLabel("Filter settings")).isFocused();
        assertThat(page.content()).doesNotContain("hunter2");
    }

    @Test
    @Order(5)
    void theClusterPageSaysWhatIsWrongAndLeadsToTheMachines() {
        Page page = open("index.html");
        Locator rows = page.locator("#topologies tbody tr");
        assertThat(rows.first()).containsText(Hostile.NAME);
        assertThat(rows.first()).containsText("Stuck");
        assertThat(rows.first()).containsText("100% of the tuples of " + Hostile.BOLT + " fail");
        assertThat(rows.last()).containsText("enrich is the bottleneck");
        assertThat(page.locator("#heading")).containsText("2 of 2 need attention");
        assertNothingInjected(page);

        page.locator("#supervisors tbody a").click();
        assertThat(page.locator("#workers tbody tr")).hasCount(2);
        assertNothingInjected(page);
        find(page, LINK, "orders").click();
        assertThat(page).hasTitle("orders · Gale");
    }

    @Test
    @Order(6)
    void hostileTextStaysTextAndItsLinksWork() {
        Page page = open("");
        find(page, LINK, Hostile.NAME).click();
        assertThat(page.locator("h1")).hasText(Hostile.NAME);
        assertThat(page.locator(".node.stuck")).containsText("sleeper");
        assertThat(page.locator("#streams")).containsText(Hostile.STREAM + " sleeper fields: " + MARKUP);
        assertNothingInjected(page);

        for (String tab : List.of("Workers", "Configuration", "Errors")) {
            find(page, LINK, tab).click();
            assertThat(page.locator("#tabs [aria-current]")).hasText(tab);
            assertThat(page.locator("#workers, #errors, [data-filtered-group]:has-text('Set by the component')"))
                    .containsText(Hostile.BOLT);
            assertNothingInjected(page);
        }
        Locator error = page.locator("details", new Page.LocatorOptions().setHasText("Bad tuple"));
        assertThat(error.locator(".tally")).hasText(Pattern.compile("[2-4]×"));
        error.locator("summary").click();
        awaitUpdate(page);
        assertThat(error.locator("pre")).isVisible();
        assertThat(error.locator("pre")).containsText(MARKUP + " at " + Hostile.class.getName());

        find(page, LINK, "Overview").click();
        page.locator(".node.failing", new Page.LocatorOptions().setHasText(Hostile.BOLT))
                .click();
        assertThat(page.locator("h1")).hasText(Hostile.BOLT);
        assertThat(page.locator("#outputs")).containsText(Hostile.STREAM);
        assertNothingInjected(page);
    }

    @Test
    @Order(7)
    void aStuckCallShowsItsStackAndIsInTheThreadDump() throws IOException {
        Page page = topology(Hostile.NAME, "");
        page.locator(".node.stuck").click();
        assertThat(page.locator("#stuck pre")).containsText("Utils.sleep");

        page.locator("#executors tbody a").click();
        find(page, BUTTON, "Thread dump").click();
        page.getByLabel("Filter by name or frame").fill("sleeper-executor");
        assertThat(page.locator("#threads details:visible summary")).containsText("Hostile.java");
        assertNothingInjected(page);
        Download download = page.waitForDownload(find(page, BUTTON, "Download")::click);
        assertThat(download.path()).content(UTF_8).contains("Full thread dump", MARKUP);
    }

    @Test
    @Order(8)
    void tablesSortShowSkewAndKeepTheirStateInTheAddress() {
        Page page = topology("orders", "");
        assertThat(page.locator(".node")).hasCount(5);
        find(page, SWITCH, "System stats").click();
        assertThat(page.locator(".node")).hasCount(6);
        assertThat(page.locator("#streams")).containsText("__ack_ack");
        find(page, LINK, "All time").click();
        assertThat(page.locator("#view")).containsText("since the submit");
        find(page.locator("#bolts"), LINK, "Skew").click();
        assertThat(page.locator("#bolts [aria-sort=descending]")).hasText("Skew");

        Page shared = chromium.open(page.url());
        assertThat(shared.locator("#bolts")).containsText("__acker");
        assertThat(shared.locator("#bolts tbody a").first()).hasText("totals");
        shared.locator("#bolts tbody a").first().click();
        assertThat(shared.locator("#view")).containsText("since the submit");
        assertThat(shared.locator("#skew")).containsText("Uneven");
        assertThat(shared.locator("#executors tbody tr")).hasCount(4);
        assertThat(shared.locator(".plot canvas")).hasCount(4);

        page.goBack();
        assertThat(page.locator("#bolts [aria-sort]")).hasCount(0);
    }

    @Test
    @Order(9)
    void updatesKeepScrollFocusAndTypedText() {
        Page page = topology("orders", "&window=:all-time");
        Locator link = find(page.locator("#bolts"), LINK, "store");
        link.focus();
        Object scrolled = page.evaluate("scrollY");
        String executed =
                page.locator("#bolts tbody td:nth-child(5) [title]").first().getAttribute("title");
        assertThat(page.locator("#bolts tbody td:nth-child(5) [title]").first())
                .not()
                .hasAttribute("title", executed);
        assertThat(page.evaluate("scrollY")).isEqualTo(scrolled).isNotEqualTo(0);
        assertThat(link).isFocused();

        find(page, BUTTON, "Rebalance").click();
        page.getByLabel("Workers", new Page.GetByLabelOptions().setExact(true)).fill("3");
        awaitUpdate(page);
        assertThat(page.locator("dialog[open] :focus")).hasValue("3");
        confirm(page, "Cancel");
        assertThat(page.locator("dialog[open]")).hasCount(0);
        assertThat(page.locator("#heading")).containsText("1 worker");
    }

    @Test
    @Order(10)
    void fitsAPhoneAndRemembersItsTheme() {
        Page page = chromium.open(
                url(""),
                new Browser.NewContextOptions().setViewportSize(375, 700).setColorScheme(ColorScheme.DARK));
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(15, 18, 22)");
        page.locator("#theme").click();

        String hostile = encode(Hostile.NAME);
        for (String address : List.of(
                "",
                "configuration.html",
                "supervisor.html?host=127.0.0.1",
                "topology.html?tab=errors&id=" + hostile,
                "topology.html?tab=logs&q=tuple&id=" + hostile,
                "component.html?topology_id=" + hostile + "&id=" + encode(Hostile.BOLT),
                "topology.html?id=orders")) {
            assertThat(page.navigate(url(address)).status()).as(address).isEqualTo(200);
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as(address)
                    .isEqualTo(375);
        }
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(245, 246, 248)");
    }

    @Test
    @Order(11)
    void withoutActionsItOffersTheCommandAndNoButtons() {
        Page page = chromium.open("http://127.0.0.1:" + READ_ONLY_PORT + "/topology.html?id=orders&tab=workers");

        assertThat(page.locator("#findings")).containsText("storm rebalance orders -e enrich=2");
        assertThat(page.locator("main button, dialog")).hasCount(0);
    }

    @Test
    @Order(12)
    void theSuggestedRebalanceIsMadeAndMarked() {
        Page page = topology("orders", "");
        assertThat(page.locator(".node.bottleneck")).containsText("enrich");
        assertThat(page.locator(".node.held-back.spout")).containsText("Held back");
        assertThat(page.locator(".edge", new Page.LocatorOptions().setHasText("fields: customer")))
                .containsText(Pattern.compile("[1-9].*/s"));

        find(page, BUTTON, "Give enrich 2 executors").click();
        confirm(page, "Rebalance");

        assertThat(page.locator("#notices")).containsText("Rebalanced: 2 executors started");
        assertThat(page.locator(".events")).containsText("Rebalanced: executors of enrich from 1 to 2");
        assertThat(page.locator(".plot").first()).hasAttribute("data-plot", Pattern.compile("REBALANCED"));
    }

    @Test
    @Order(13)
    void oneTopologyIsKilledAndTheOtherRebalancedByHand() {
        Page page = topology(Hostile.NAME, "");
        find(page, BUTTON, "Kill").click();
        page.getByLabel("Seconds for tuples in flight").fill("0");
        confirm(page, "Kill");
        assertThat(page.locator("#notices")).containsText("Killed " + Hostile.NAME);
        assertThat(page.locator("#trouble")).containsText("is not running");
        assertNothingInjected(page);

        page = topology("orders", "&tab=workers");
        find(page, BUTTON, "Rebalance").click();
        page.getByLabel("Workers", new Page.GetByLabelOptions().setExact(true)).fill("2");
        page.locator("[data-component=enrich]").fill("8");
        confirm(page, "Rebalance");

        assertThat(page.locator("#notices")).containsText("Rebalanced");
        assertThat(page.locator("#workers tbody tr")).hasCount(2);
        assertThat(page.locator("#heading")).containsText("18 executors");
    }

    @Test
    @Order(14)
    void theKeyboardAloneDeactivatesAndActivates() {
        Page page = topology("orders", "");
        page.keyboard().press("Tab");
        assertThat(find(page, LINK, "Skip to the content")).isFocused();
        press(page, "Enter", "Tab");
        assertThat(find(page, BUTTON, "Deactivate")).isFocused();
        press(page, "Enter", "Escape");
        assertThat(page.locator("#status")).hasText("Active");

        press(page, "Enter", "Tab", "Enter");
        assertThat(page.locator("#notices")).containsText("Deactivated orders");
        assertThat(page.locator("#status")).hasText("Inactive");
        assertThat(find(page, BUTTON, "Activate")).isFocused();

        press(page, "Enter", "Tab", "Enter");
        assertThat(page.locator("#status")).hasText("Active");
    }

    @Test
    @Order(15)
    void aHostsPageHasAllOfItsSupervisors() {
        Page page = open("supervisor.html?host=127.0.0.1");
        assertThat(page.locator("#tiles")).containsText("of 4");

        cluster.start("supervisor-2");

        assertThat(page.locator("#supervisors tbody tr")).hasCount(2);
        assertThat(page.locator("#tiles")).containsText("6 of 8");
        assertThat(page.locator("#workers tbody tr")).hasCount(2);
    }

    @Test
    @Order(16)
    void withoutNimbusPagesSaySoAndRecoverByThemselves() {
        Page watching = topology("orders", "");
        cluster.crash("nimbus");

        Page opened = open("");
        assertThat(opened.locator("#trouble")).containsText("127.0.0.1:" + cluster.port("nimbus.thrift.port"));
        assertThat(watching.locator("#stale")).containsText("Nimbus cannot be reached");
        assertThat(watching.locator(".node")).hasCount(5);

        cluster.start("nimbus");

        assertThat(opened.locator("#topologies")).containsText("orders");
        assertThat(watching.locator("#stale")).isHidden();
    }

    private static Page open(String address) {
        return chromium.open(url(address));
    }

    private static Page topology(String name, String more) {
        return open("topology.html?id=" + encode(name) + more);
    }

    private static String url(String address) {
        return "http://127.0.0.1:" + cluster.port("ui.port") + "/" + address;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private static Locator find(Page page, AriaRole role, String name) {
        return find(page.locator("body"), role, name);
    }

    private static Locator find(Locator within, AriaRole role, String name) {
        return within.getByRole(
                role, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    private static void confirm(Page page, String verb) {
        find(page.locator("dialog[open]"), BUTTON, verb).click();
    }

    private static void press(Page page, String... keys) {
        List.of(keys).forEach(page.keyboard()::press);
    }

    private static void awaitUpdate(Page page) {
        page.evaluate("document.addEventListener('shown', () => document.body.dataset.updated = 'yes', {once: true})");
        assertThat(page.locator("body")).hasAttribute("data-updated", "yes");
    }

    private static void assertNothingInjected(Page page) {
        assertThat(page.locator(".injected").count()).as(page.url()).isZero();
    }

    private static List<Integer> openingLinesIn(String log) {
        return Pattern.compile("Opening line (\\d+)\\.")
                .matcher(log)
                .results()
                .map(line -> Integer.valueOf(line.group(1)))
                .toList();
    }
}
