package io.gale.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.awaitility.core.ConditionFactory;

/** A cluster on simulated time that runs words -> measured, with two tasks of {@link Measured}. */
final class Rig implements AutoCloseable {
    static final String NAME = "rig";

    final Config conf = new Config();
    final LocalCluster cluster;
    private final FeederSpout feeder = new FeederSpout(new Fields("word"));
    private int fed;

    Rig() throws Exception {
        cluster = new LocalCluster.Builder().withSimulatedTime().build();
    }

    void submit() throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("words", feeder);
        builder.setBolt("measured", new Measured(), 2).allGrouping("words");
        cluster.submitTopology(NAME, conf, builder.createTopology());
        cluster.waitForIdle();
    }

    /** Each task gets each word. Message ids count from 1. */
    void feed(String... words) throws InterruptedException {
        for (String word : words) {
            feeder.feed(new Values(word), ++fed);
        }
        cluster.waitForIdle();
    }

    String id() throws TException {
        return cluster.getTopologySummaryByName(NAME).get_id();
    }

    void awaitError(String component, String text) {
        patiently()
                .untilAsserted(() -> assertThat(
                                cluster.getTopologyInfoByName(NAME).get_errors().get(component))
                        .anyMatch(error -> error.get_error().contains(text)));
        assertThat(cluster.getWorkerFailures()).isEmpty();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(10));
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
