package io.gale.examples.drpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.examples.harness.TestCluster;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's three ways to call, against real daemons and two workers. */
class DrpcIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard().with("drpc");

    @BeforeAll
    static void serve() {
        cluster.submit(TextStatsTopology.class, "-c", "topology.workers=2");
    }

    @Test
    void theCommandLinePrintsTheResultOrTheBoltsReason() {
        assertThat(cluster.storm("drpc-client", "text-stats", "a bb a")
                        .succeeded()
                        .out())
                .contains("2 distinct words, the longest of 2 characters");
        assertThat(cluster.storm("drpc-client", "text-stats", " ").refusal()).contains("the text has no words");
    }

    @Test
    void httpGetsTheResult() throws Exception {
        URI call = URI.create("http://127.0.0.1:" + cluster.port("drpc.http.port") + "/drpc/text-stats/a%20caf%C3%A9");
        assertThat(HttpClient.newHttpClient()
                        .send(HttpRequest.newBuilder(call).build(), BodyHandlers.ofString())
                        .body())
                .isEqualTo("2 distinct words, the longest of 4 characters");
    }

    @Test
    void theSameWorkersServeAServerThatWasKilledAndStartedAgain() throws TException {
        try (DRPCClient client = new DRPCClient("127.0.0.1", cluster.port("drpc.port"))) {
            assertThat(client.execute("text-stats", "one")).startsWith("1 distinct");
            List<ProcessHandle> workers = cluster.workers();

            cluster.crash("drpc");
            assertThatThrownBy(() -> client.execute("text-stats", "one")).isInstanceOf(TException.class);
            cluster.start("drpc");

            assertThat(client.execute("text-stats", "one two")).startsWith("2 distinct");
            assertThat(cluster.workers()).hasSize(2).hasSameElementsAs(workers);
        }
    }
}
