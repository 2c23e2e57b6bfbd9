package io.gale.formats;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.ErrorReport;
import io.gale.config.ConfigFiles;
import io.gale.drpc.server.DrpcServer;
import io.gale.engine.Network;
import io.gale.format.TopologyFormat;
import io.gale.text.Json;
import io.gale.worker.Worker;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.Utils;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topologies as earlier releases serialized them, with Gale's own classes inside, run on today's workers. */
class StoredTopologiesTest {
    private static final Map<String, Object> DRPC_CONF = Utils.merge(
            ConfigFiles.defaults(), Map.of("drpc.port", 0, "drpc.invocations.port", 0, "drpc.http.port", -1));

    private static DrpcServer drpc;
    private static LocalCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        drpc = DrpcServer.start(DRPC_CONF);
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
        drpc.close();
    }

    @Test
    void plainWithLambdasGroupingsAndAHook() throws Exception {
        run("plain", SampleTopologies::plain, () -> saw("hook", "supplied [tea]", "plain [2]", "plain [12]"));
    }

    @Test
    void windowed() throws Exception {
        run(
                "windowed",
                SampleTopologies::windowed,
                () -> saw("window to 2000 3", "window to 4000 7", "joined [1, 1000]", "joined [6, 6000]"));
    }

    @Test
    void stateful() throws Exception {
        run("stateful", SampleTopologies::stateful, () -> saw("total [21]", "persistent 21", "replayed 21"));
    }

    @Test
    void streams() throws Exception {
        run(
                "streams",
                SampleTopologies::streams,
                () -> saw(
                        "even sum 12",
                        "odd twice 6",
                        "sum and count (false, (9, 3))",
                        "grouped (true, [2, 2, 4, 4, 6, 6])",
                        "state (true, 12)"));
    }

    @Test
    void trident() throws Exception {
        run("trident", SampleTopologies::trident, () -> {
            saw("counted [a, 2]", "chained [4, 4]", "trident window [4]", "trident join [a, 2]", "trident sum [21]");
            assertThat(call("count", "a")).isEqualTo("[[\"a\",2]]");
        });
    }

    @Test
    void drpc() throws Exception {
        run(
                "drpc",
                SampleTopologies::drpc,
                () -> assertThat(call("letters", "storm")).isEqualTo("5"));
    }

    @Test
    void shell() throws Exception {
        run("shell", SampleTopologies::shell, () -> saw("shell [pong]"));
    }

    @Test
    void nimbusRefusesATopologyOfALaterFormat() {
        String later = Json.write(Map.of(TopologyFormat.SETTING, TopologyFormat.CURRENT + 1));

        assertThatThrownBy(() -> cluster.submitTopology("later", "", later, SampleTopologies.plain()))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContainingAll("The topology later has format", "later release");
    }

    @Test
    void aWorkerRefusesOneBeforeItReadsIt(@TempDir Path code) throws IOException {
        Files.writeString(code.resolve(WorkerLaunch.CONF_FILE), Json.write(Map.of(TopologyFormat.SETTING, 99)));
        WorkerLaunch launch = new WorkerLaunch("t-1-9", "s", "host", "127.0.0.1", 1, code.toString(), "", "{}");
        List<ErrorReport> errors = new ArrayList<>();

        Worker.Ending ending = new Worker(
                        launch,
                        getClass().getClassLoader(),
                        Network.inProcess(),
                        report -> errors.addAll(report.errors()))
                .run();

        assertThat(ending).isEqualTo(Worker.Ending.FAILED);
        assertThat(errors)
                .extracting(ErrorReport::text)
                .singleElement()
                .asString()
                .contains("t-1-9 has format 99", "later release");
    }

    private static void run(String name, Supplier<StormTopology> today, ThrowingRunnable expectation) throws Exception {
        Map<String, Object> conf = Map.of(
                Config.DRPC_SERVERS,
                List.of("127.0.0.1"),
                Config.DRPC_INVOCATIONS_PORT,
                drpc.invocationsPort(),
                Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL,
                100,
                Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS,
                10);
        int number = 0;
        for (byte[] stored :
                Fixtures.bytes("topologies", name + ".thrift", () -> new TSerializer().serialize(today.get()))) {
            StormTopology topology = new StormTopology();
            new TDeserializer().deserialize(topology, stored);
            SampleTopologies.SEEN.clear();
            // Trident's progress outlives a topology, and the next fixture's streams have the same names.
            Map<String, Object> own = Utils.merge(conf, Map.of(Config.TRANSACTIONAL_ZOOKEEPER_ROOT, "/" + number++));
            try (var running = cluster.submitTopology(name, own, topology)) {
                await().untilAsserted(expectation);
                assertThat(cluster.getTopologyInfoByName(name).get_errors().values())
                        .allMatch(List::isEmpty);
            }
        }
    }

    private static void saw(String... outputs) {
        assertThat(SampleTopologies.SEEN).contains(outputs);
    }

    private static String call(String function, String argument) throws Exception {
        try (DRPCClient client = new DRPCClient(DRPC_CONF, "127.0.0.1", drpc.port(), 60_000)) {
            return client.execute(function, argument);
        }
    }
}
