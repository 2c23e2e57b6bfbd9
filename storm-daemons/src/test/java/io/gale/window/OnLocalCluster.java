package io.gale.window;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.StormTopology;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a cluster, with watermarks that move quickly. */
abstract class OnLocalCluster {
    static final String TOPOLOGY = "windows";

    final Map<String, Object> conf = new HashMap<>(Map.of(Config.TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS, 20));
    LocalCluster cluster;

    @BeforeEach
    final void startCluster() throws Exception {
        cluster = new LocalCluster();
    }

    @AfterEach
    final void stopCluster() throws Exception {
        cluster.close();
    }

    final void submit(StormTopology topology) throws Exception {
        cluster.submitTopology(TOPOLOGY, conf, topology);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }

    static List<Integer> numbers(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
