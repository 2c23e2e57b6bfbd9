package io.gale.examples.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.Testing;
import org.apache.storm.testing.CompleteTopologyParam;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.testing.MockedSources;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class TallyTopologyTest {
    private final FeederSpout lines = new FeederSpout(new Fields("line"));

    @Test
    void splitsLinesIntoWords() throws Exception {
        MockedSources sources = new MockedSources();
        sources.addMockData("lines", new Values("to be"), new Values("or not to be"));
        CompleteTopologyParam param = new CompleteTopologyParam();
        param.setMockedSources(sources);

        try (LocalCluster cluster = new LocalCluster()) {
            var emitted = Testing.completeTopology(cluster, TallyTopology.of(lines), param);

            assertEquals(
                    Map.of(List.of("to"), 2, List.of("be"), 2, List.of("or"), 1, List.of("not"), 1),
                    Testing.multiset(Testing.readTuples(emitted, "split")));
        }
    }

    @Test
    void talliesOnceAMinute() throws Exception {
        var captured = Testing.captureTopology(TallyTopology.of(lines));

        try (LocalCluster cluster =
                new LocalCluster.Builder().withSimulatedTime().build()) {
            cluster.submitTopology("tally", new Config(), captured.topology);
            lines.feed(new Values("ho ho ho"));

            cluster.advanceClusterTime(59);
            assertEquals(List.of(), Testing.readTuples(captured.capturer.getResults(), "tally"));
            cluster.advanceClusterTime(1);
            assertEquals(List.of(List.of("ho", 3)), Testing.readTuples(captured.capturer.getResults(), "tally"));
        }
    }
}
