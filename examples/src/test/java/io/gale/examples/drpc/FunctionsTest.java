package io.gale.examples.drpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.LocalDRPC;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class FunctionsTest {
    private static final FollowerGraph GRAPH = new FollowerGraph(7, 0);

    private static LocalDRPC drpc;
    private static LocalCluster cluster;

    @BeforeAll
    static void serveAll() throws Exception {
        drpc = new LocalDRPC();
        cluster = new LocalCluster();
        try (DRPCClient.LocalOverride local = new DRPCClient.LocalOverride(drpc)) {
            cluster.submitTopology("exclamation", new Config(), ExclamationTopology.topology());
            cluster.submitTopology("reach", new Config(), ReachTopology.topology(GRAPH));
            cluster.submitTopology("text-stats", new Config(), TextStatsTopology.topology());
        }
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
        drpc.close();
    }

    @Test
    void exclamationExclaims() throws TException {
        assertThat(drpc.execute("exclamation", "hello")).isEqualTo("hello!");
    }

    @ParameterizedTest
    @ValueSource(strings = {FollowerGraph.HARDEST_URL, "url-17", "url-100"})
    void reachAgreesWithADirectComputation(String url) throws TException {
        assertThat(Long.parseLong(drpc.execute("reach", url))).isPositive().isEqualTo(GRAPH.reach(url));
    }

    @Test
    void aUrlThatNobodyTweetedReachesNobody() throws TException {
        assertThat(drpc.execute("reach", "url-101")).isEqualTo("0");
    }

    @Test
    void theGraphHasAboutFiveMillionFollowerRecords() {
        long records = IntStream.range(0, FollowerGraph.ACCOUNTS)
                .mapToLong(account -> GRAPH.followers(account).length)
                .sum();
        assertThat(records).isBetween(4_900_000L, 5_100_000L);
    }

    @Test
    void textStatsMergesBothBranches() throws TException {
        assertThat(drpc.execute("text-stats", " to be or not to be\r\n"))
                .isEqualTo("4 distinct words, the longest of 3 characters");
        assertThatThrownBy(() -> drpc.execute("text-stats", " "))
                .hasMessage("Request failed in words: the text has no words");
    }
}
