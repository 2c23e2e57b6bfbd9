package io.gale.examples.windows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class SensorTopologyTest {
    private static final List<String> PRINTED = new CopyOnWriteArrayList<>();

    @Test
    void printsAveragesByEventTimeAndWhatCameTooLate() throws Exception {
        FeederSpout sensors = new FeederSpout(SensorSpout.FIELDS);
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology(
                    "sensors",
                    Map.of(Config.TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS, 20),
                    SensorTopology.topology(sensors, 1, line -> PRINTED.add(line)));
            sensors.feed(new Values("hall", 2500L, 20.0));
            sensors.feed(new Values("hall", 1900L, 10.0));
            sensors.feed(new Values("roof", 3000L, 5.0));
            sensors.feed(new Values("roof", 5500L, 99.0));
            await().atMost(Duration.ofSeconds(60)).until(() -> PRINTED.size() >= 3);
            sensors.feed(new Values("hall", 1000L, 0.0));
            await().atMost(Duration.ofSeconds(60)).until(() -> PRINTED.size() >= 4);
        }

        assertThat(PRINTED)
                .containsExactly(
                        "1970-01-01T00:00:02Z hall 10.0",
                        "1970-01-01T00:00:04Z hall 15.0",
                        "1970-01-01T00:00:04Z roof 5.0",
                        "1970-01-01T00:00:01Z hall late");
    }
}
