package io.gale.examples.stats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.client.Endpoints.Connection;
import io.gale.client.Leader;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.StatisticsWindow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StatisticsIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard().set("nimbus.monitor.freq.secs", 1);

    @Test
    void totalsAreExactAfterARebalanceAndACrashOfNimbus() throws Exception {
        Path journal = cluster.dir().resolve("journal");
        long count = 2000;
        cluster.submit(Probe.class, "probe", journal, count);
        await().until(() -> !Journal.read(journal, "acked").isEmpty());
        cluster.storm("rebalance", "probe", "-n", 1, "-e", "sink=3").succeeded();
        Map<String, Long> exact = Map.of("source", count, "sink", count);

        await().untilAsserted(() -> assertThat(acked("probe")).isEqualTo(exact));
        await().untilAsserted(() -> assertThat(cluster.dir("nimbus").resolve("local/gale/nimbus/statistics"))
                .isDirectoryContaining(file -> !file.endsWith("draft")));
        cluster.crash("nimbus");
        cluster.start("nimbus");

        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(acked("probe")).isEqualTo(exact));
        try (NimbusClient nimbus = cluster.nimbus()) {
            assertThat(nimbus.getClient().getTopologyInfoByName("probe").get_executors())
                    .filteredOn(executor -> executor.get_component_id().equals("source"))
                    .map(ExecutorSummary::get_stats)
                    .singleElement()
                    .satisfies(stats ->
                            assertThat(stats.get_emitted().get(":all-time")).containsEntry("default", count));
        }
        cluster.kill("probe");
    }

    /** First, since ZooKeeper writes when the session of a crashed Nimbus ends. */
    @Test
    @Order(1)
    void aSteadyClusterWritesNothingToZooKeeperWithTenExecutorsOrAThousand() throws Exception {
        Map<String, Integer> sizes = Map.of("narrow", 10, "wide", 1000);
        sizes.forEach((name, executors) -> cluster.submit(Wide.class, name, executors));
        sizes.forEach((name, size) -> await().pollInterval(Duration.ofMillis(500))
                .until(() -> executors(name).stream()
                                .filter(ExecutorFigures::is_reporting)
                                .count()
                        == size));

        String before = lastZooKeeperTransaction();
        long acked = acked("wide").get("sink");
        await().pollInterval(Duration.ofMillis(500)).until(() -> acked("wide").get("sink") > acked + 1000);

        assertThat(lastZooKeeperTransaction()).isEqualTo(before);
        sizes.keySet().forEach(cluster::kill);
    }

    /** ZooKeeper numbers every write. */
    private static String lastZooKeeperTransaction() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), cluster.port("storm.zookeeper.port"))) {
            socket.getOutputStream().write("srvr".getBytes(US_ASCII));
            String answer = new String(socket.getInputStream().readAllBytes(), US_ASCII);
            return answer.lines()
                    .filter(line -> line.startsWith("Zxid: "))
                    .findAny()
                    .orElseThrow();
        }
    }

    private static Map<String, Long> acked(String topology) throws TException {
        return components(topology).stream()
                .filter(component -> !component.get_id().equals("__acker"))
                .collect(Collectors.toMap(
                        ComponentFigures::get_id,
                        component -> component.get_figures().get_acked().get_total()));
    }

    private static List<ExecutorFigures> executors(String topology) throws TException {
        return components(topology).stream()
                .flatMap(component -> component.get_executors().stream())
                .toList();
    }

    private static List<ComponentFigures> components(String topology) throws TException {
        try (Connection nimbus = Leader.connect(cluster.conf())) {
            return new Control.Client(nimbus.protocol())
                    .getTopologyStatistics(topology, StatisticsWindow.ALL_TIME, true)
                    .get_components();
        }
    }
}
