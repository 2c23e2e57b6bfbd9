package io.gale.examples.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.LocalCluster;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class WordTotalsTopologyTest {
    private static final Map<String, Long> TOTALS = new ConcurrentHashMap<>();

    @Test
    void addsUpTheCountsOfSuccessiveWindows() throws Exception {
        FeederSpout sentences = new FeederSpout(new Fields("sentence"));
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology(
                    "totals",
                    Map.of(),
                    WordTotalsTopology.topology(sentences, total -> TOTALS.put(total.value1, total.value2)));
            sentences.feed(new Values("gale after gale"));
            awaitTotals(Map.of("gale", 2L, "after", 1L));
            sentences.feed(new Values("rain after gale"));
            awaitTotals(Map.of("gale", 3L, "after", 2L, "rain", 1L));
        }
    }

    private static void awaitTotals(Map<String, Long> expected) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(TOTALS).isEqualTo(expected));
    }
}
