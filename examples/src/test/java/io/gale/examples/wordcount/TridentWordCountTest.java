package io.gale.examples.wordcount;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.LocalDRPC;
import org.apache.storm.trident.testing.FeederBatchSpout;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.Test;

class TridentWordCountTest {
    @Test
    void answersWithTheCountsOfWhatHasCommitted() throws Exception {
        FeederBatchSpout lines = new FeederBatchSpout(List.of("line"));
        try (LocalDRPC drpc = new LocalDRPC();
                DRPCClient.LocalOverride local = new DRPCClient.LocalOverride(drpc);
                LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("words", new Config(), TridentWordCount.topology(lines));
            lines.feed(List.of(new Values("The tide, the café"), new Values("the tide")));

            assertThat(drpc.execute("count", "Café")).isEqualTo("[[\"café\",1]]");
            assertThat(drpc.execute("top", "")).isEqualTo("[[\"the\",3],[\"tide\",2],[\"café\",1]]");
        }
    }
}
