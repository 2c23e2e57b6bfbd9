package io.gale.examples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The {@code chromium} on the PATH, driven by Playwright and shared by the tests of a class:
 *
 * <pre>{@code
 * @RegisterExtension
 * @Order(1) // Before the cluster, which need not start if there is no browser.
 * static final Chromium chromium = new Chromium();
 * }</pre>
 *
 * <p>A test fails if one of its pages throws, breaks its content security policy, opens an alert, or asks for anything
 * beyond loopback. Its pages close after it.
 */
public final class Chromium implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private final List<String> faults = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;

    @Override
    public void beforeAll(ExtensionContext context) {
        Path program = Programs.require("chromium");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                // Whatever the browser wants for itself, it reaches nobody.
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")));
        PlaywrightAssertions.setDefaultAssertionTimeout((double) TestCluster.PATIENCE.toMillis());
    }

    /** Opens a page in a window of 1440 by 900, with nothing stored. */
    public Page open(String url) {
        return open(url, new Browser.NewContextOptions().setViewportSize(1440, 900));
    }

    /** Opens a page in a window of the test's choosing, with nothing stored. */
    public Page open(String url, Browser.NewContextOptions window) {
        BrowserContext context = browser.newContext(window);
        context.setDefaultTimeout((double) TestCluster.PATIENCE.toMillis());
        Page page = context.newPage();
        page.onPageError(error -> faults.add("Threw: " + error));
        page.onDialog(alert -> {
            faults.add("Opened an alert: " + alert.message());
            alert.dismiss();
        });
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (request.url().startsWith("http") && !isLoopback(request.url())) {
                faults.add("Asked for " + request.url());
            }
        });
        page.navigate(url);
        return page;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        browser.contexts().forEach(BrowserContext::close);
        List<String> found = List.copyOf(faults);
        faults.clear();
        assertThat(found).as("what the pages did wrong").isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
        }
    }

    private static boolean isLoopback(String url) {
        return url.matches("https?://(127\\.0\\.0\\.1|localhost)[:/].*");
    }
}
