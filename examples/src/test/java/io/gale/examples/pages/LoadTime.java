package io.gale.examples.pages;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.gale.examples.harness.Chromium;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.stats.Wide;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A benchmark, which runs only when it is named: how long the pages of a topology with 1,000 executors take to load. */
class LoadTime {
    private static final int LOADS = 21;

    /** From the start of the navigation until the scripts have run, and the frame with the plots has been painted. */
    private static final String UNTIL_PAINTED = """
            window.painted = new Promise(done => addEventListener('load', () =>
                requestAnimationFrame(() => setTimeout(() => done(performance.now())))))
            """;

    @RegisterExtension
    @Order(1)
    static final Chromium chromium = new Chromium();

    @RegisterExtension
    @Order(2)
    static final TestCluster cluster = TestCluster.standard().with("ui");

    @Test
    void ofAThousandExecutors() {
        String root = "http://127.0.0.1:" + cluster.port("ui.port") + "/";
        cluster.submit(Wide.class, "wide", 1000);
        Page first = chromium.open(root);
        PlaywrightAssertions.assertThat(first.locator("#topologies")).containsText("Healthy");
        PlaywrightAssertions.assertThat(first.locator("#topologies")).containsText("1,000");
        first.close();

        for (String address : List.of("topology.html?id=wide", "component.html?id=sink&topology_id=wide")) {
            List<Double> millis = new ArrayList<>();
            for (int load = 0; load < LOADS; load++) {
                millis.add(time(root + address));
            }
            List<Double> later = millis.stream().skip(1).sorted().toList();
            System.out.printf(
                    "Load of %s: first %.0f ms; of the next %d, median %.0f ms and slowest %.0f ms%n",
                    address, millis.get(0), later.size(), later.get(later.size() / 2), later.get(later.size() - 1));
        }
    }

    /** Each load has a new window with an empty cache. */
    private static double time(String url) {
        Page page = chromium.open("about:blank");
        page.addInitScript(UNTIL_PAINTED);
        page.navigate(url);
        double millis = ((Number) page.evaluate("window.painted")).doubleValue();
        PlaywrightAssertions.assertThat(page.locator(".plot canvas").first()).isAttached();
        page.context().close();
        return millis;
    }
}
