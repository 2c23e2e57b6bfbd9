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
    private static final int LOADS = 6;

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
            List<Double> cold = new ArrayList<>();
            List<Double> warm = new ArrayList<>();
            for (int load = 0; load < LOADS; load++) {
                Page window = chromium.open("about:blank");
                window.addInitScript(UNTIL_PAINTED);
                cold.add(time(window, root + address));
                window.navigate("about:blank");
                warm.add(time(window, root + address));
                window.context().close();
            }
            report(address + " in a new window", cold);
            report(address + " again", warm);
        }
    }

    private static double time(Page window, String url) {
        window.navigate(url);
        double millis = ((Number) window.evaluate("window.painted")).doubleValue();
        PlaywrightAssertions.assertThat(window.locator(".plot canvas").first()).isAttached();
        return millis;
    }

    private static void report(String what, List<Double> millis) {
        List<Double> later = millis.stream().skip(1).sorted().toList();
        System.out.printf(
                "Load of %s: first %.0f ms; of the next %d, median %.0f ms and slowest %.0f ms%n",
                what, millis.get(0), later.size(), later.get(later.size() / 2), later.get(later.size() - 1));
    }
}
