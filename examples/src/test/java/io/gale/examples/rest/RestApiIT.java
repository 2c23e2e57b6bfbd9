package io.gale.examples.rest;

import static io.gale.examples.rest.Web.object;
import static io.gale.examples.rest.Web.only;
import static io.gale.examples.rest.Web.rows;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Storm's REST API, as {@code storm dev} serves it. The tests that take the topology apart come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RestApiIT {
    private static final String DECIMAL = "\\d+\\.\\d{3}";

    @RegisterExtension
    static final TestCluster cluster = TestCluster.empty()
            .with("dev")
            .set("my.api.key", Metered.SECRET)
            // Numbers must not be written with this locale's commas.
            .set("dev.childopts", "-Duser.language=de -XX:TieredStopAtLevel=1");

    private static final Web ui = new Web(cluster.port("ui.port"));

    private static String topology;

    @BeforeAll
    static void submit() {
        cluster.submit(Metered.class);
        topology = ui.topologyPath();
        await().untilAsserted(() -> {
            assertThat(only(get(topology), "spouts")).contains(entry("acked", 90), entry("failed", 10));
            assertThat(only(get(topology), "bolts")).contains(entry("acked", 90), entry("failed", 10));
            assertThat(only(get(topology), "bolts").get("lastError")).isNotEqualTo("");
        });
    }

    @Test
    void devSaysWhereTheUiIs() {
        assertThat(cluster.daemon("dev").out()).contains("http://127.0.0.1:" + ui.port() + "/");
    }

    @Test
    void aLogViewerStaysUpForItsServiceManager() {
        Command logviewer = cluster.launch("logviewer");
        logviewer.awaitOutput("nothing to do");

        logviewer.process().destroy();

        assertThat(logviewer.result().status()).as("ended by SIGTERM").isEqualTo(143);
    }

    @Test
    void theClusterAddsUpSlotsAndWhatExecutorsAskFor() {
        assertThat(get("/api/v1/cluster/summary"))
                .contains(entry("stormVersion", "2.8.3"), entry("supervisors", 1), entry("topologies", 1))
                .contains(entry("slotsTotal", 4), entry("slotsUsed", 1), entry("slotsFree", 3))
                .contains(entry("executorsTotal", 5), entry("tasksTotal", 7))
                .contains(entry("totalMem", 4096.0), entry("availMem", 4096.0 - 5 * 128))
                .contains(entry("totalCpu", 400.0), entry("availCpu", 350.0))
                .contains(entry("memAssignedPercentUtil", "15.625"));
        assertThat(only(get("/api/v1/nimbus/summary"), "nimbuses"))
                .contains(entry("status", "Leader"), entry("port", cluster.port("nimbus.thrift.port")))
                .containsKeys("host", "version", "nimbusUpTime", "nimbusUpTimeSeconds");
        Map<String, Object> owner = only(get("/api/v1/owner-resources"), "owners");
        assertThat(owner).contains(entry("totalTasks", 7), entry("totalMemoryUsage", 640.0));
        assertThat(only(get("/api/v1/owner-resources/" + owner.get("owner")), "topologies"))
                .contains(entry("name", Metered.NAME));
    }

    @Test
    void aSupervisorIsFoundByIdOrHostWithItsWorkers() {
        Map<String, Object> supervisor = only(get("/api/v1/supervisor/summary"), "supervisors");
        assertThat(supervisor)
                .contains(entry("slotsUsed", 1), entry("usedMem", 640.0), entry("usedCpu", 50.0))
                .contains(entry("blacklisted", false));

        Map<String, Object> worker = only(get("/api/v1/supervisor?id=" + supervisor.get("id")), "workers");

        assertThat(worker)
                .contains(entry("topologyName", Metered.NAME), entry("executorsTotal", 5))
                .contains(entry("componentNumTasks", Map.of(Metered.SPOUT, 1, Metered.BOLT, 4)));
        assertThat(object(only(get("/api/v1/supervisor?host=localhost&sys=true"), "workers"), "componentNumTasks"))
                .contains(entry("__acker", 1));
        assertThat(only(get(topology.replace("/topology/", "/topology-workers/")), "hostPortList"))
                .containsOnly(entry("host", "localhost"), entry("port", worker.get("port")));
    }

    @Test
    void aTopologyHasExactCountsInEachOfStormsWindows() {
        Map<String, Object> page = get(topology);

        assertThat(page)
                .contains(entry("name", Metered.NAME), entry("status", "ACTIVE"), entry("msgTimeout", 300))
                .contains(entry("window", ":all-time"), entry("windowHint", "All time"))
                .contains(entry("workersTotal", 1), entry("replicationCount", 1), entry("assignedTotalMem", 640.0));
        assertThat(rows(page, "topologyStats"))
                .allSatisfy(row -> assertThat(row)
                        .contains(entry("emitted", 190), entry("transferred", 100))
                        .contains(entry("acked", 90), entry("failed", 10)))
                .map(row -> row.get("window") + "=" + row.get("windowPretty"))
                .containsExactly("600=10m 0s", "10800=3h 0m 0s", "86400=1d 0h 0m 0s", ":all-time=All time");
        Map<String, Object> bolt = only(page, "bolts");
        assertThat(bolt)
                .contains(entry("boltId", Metered.BOLT), entry("executors", 2), entry("tasks", 4))
                .contains(entry("executed", 100), entry("emitted", 90), entry("transferred", 0));
        assertThat((String) bolt.get("capacity")).matches(DECIMAL);
        assertThat(Double.parseDouble((String) bolt.get("executeLatency"))).isGreaterThanOrEqualTo(2);
        assertThat((String) bolt.get("lastError")).contains(Metered.ERROR);
        assertThat((String) only(page, "spouts").get("completeLatency")).matches(DECIMAL);
        assertThat(get("/api/v1/history/summary")).containsEntry("topo-history", List.of(page.get("id")));
    }

    @Test
    void sysAddsTheAckersAndTheirStreams() {
        Map<String, Object> page = get(topology + "?sys=true&window=600");

        assertThat(page).contains(entry("window", "600"));
        assertThat(rows(page, "bolts"))
                .map(bolt -> bolt.get("boltId"))
                .containsExactlyInAnyOrder(Metered.BOLT, "__acker", "__eventlogger");
        assertThat(only(page, "spouts")).contains(entry("emitted", 200), entry("acked", 90));
        assertThat(rows(get(topology + "/component/__acker"), "inputStats")).isNotEmpty();
    }

    @Test
    void aComponentIsReachedByItsEncodedId() {
        Map<String, Object> bolt =
                get(topology + "/component/" + only(get(topology), "bolts").get("encodedBoltId"));

        assertThat(bolt).contains(entry("id", Metered.BOLT), entry("componentType", "bolt"));
        assertThat(rows(bolt, "boltStats"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(row).contains(entry("executed", 100)));
        assertThat(only(bolt, "inputStats"))
                .contains(entry("component", Metered.SPOUT), entry("stream", Metered.STREAM), entry("failed", 10));
        assertThat(only(bolt, "outputStats")).contains(entry("stream", "default"), entry("emitted", 90));
        assertThat(rows(bolt, "executorStats"))
                .map(executor -> executor.get("id") + "=" + executor.get("executed"))
                .containsExactly("[1-2]=50", "[3-4]=50");
        assertThat((String) only(bolt, "componentErrors").get("error")).contains(Metered.ERROR);

        Map<String, Object> spout = get(topology + "/component/source");
        assertThat(spout).contains(entry("componentType", "spout")).doesNotContainKey("inputStats");
        assertThat(rows(spout, "spoutSummary")).hasSize(4);
        assertThat(only(spout, "outputStats")).contains(entry("acked", 90), entry("failed", 10));
    }

    @Test
    void figuresComeByStreamAndAsAGraph() {
        Map<String, Object> metrics = get(topology + "/metrics");

        assertThat(only(only(metrics, "spouts"), "failed"))
                .containsOnly(entry("stream_id", Metered.STREAM), entry("value", 10));
        assertThat(only(only(metrics, "bolts"), "executed"))
                .contains(entry("component_id", Metered.SPOUT), entry("value", 100));
        assertThat(only(object(get(topology + "/visualization"), Metered.BOLT), ":inputs"))
                .contains(entry(":component", Metered.SPOUT), entry(":grouping", "fields"));
    }

    @Test
    void noSettingGivesAwayASecret() {
        assertThat(get("/api/v1/cluster/configuration"))
                .contains(entry("my.api.key", "*****"), entry("ui.port", ui.port()));
        assertThat(ui.get(topology).text()).contains("app:*****@localhost").doesNotContain(Metered.SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /api/v1/topology/absent          | 404 | absent is not alive
            GET  | /api/v1/topology/absent/logconfig| 404 | absent is not alive
            GET  | /api/v1/topology-workers/absent  | 404 | absent is not alive
            POST | /api/v1/topology/absent/kill/0   | 404 | absent is not alive
            GET  | /api/v1/supervisor               | 400 | ?id=
            GET  | /api/v1/supervisor?id=absent     | 404 | No such supervisor
            GET  | ~/component/absent               | 404 | no component
            GET  | ~?window=5                       | 400 | :all-time
            GET  | ~/lag                            | 501 | kafka-consumer-groups
            GET  | ~/kill/0                         | 405 | Method
            POST | ~/debug/enable/101               | 400 | percentage
            POST | ~/component/no/debug/enable/1    | 400 | not a component
            POST | ~/kill/soon                      | 400 | whole number
            POST | ~/kill/-1                        | 400 | whole number
            """)
    void aWrongRequestIsToldWhy(String method, String path, int status, String why) {
        assertThat(ui.send(method, path.replace("~", topology), "").refusal(status))
                .contains(why);
        assertThat(get(topology)).contains(entry("status", "ACTIVE"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rebalance/0 | {"rebalanceOptions": {"numWorkers": 2                    | cannot be read
            rebalance/0 | {"numWorkers": 2}                                        | rebalanceOptions
            rebalance/0 | {"rebalanceOptions": {"workers": 2}}                     | numWorkers
            rebalance/0 | {"rebalanceOptions": {"numWorkers": 1.5}}                | whole number
            rebalance/0 | {"rebalanceOptions": {"executors": {"absent": 2}}}       | not a component
            rebalance/0 | {"rebalanceOptions": {"executors": [2]}}                 | must be an object
            logconfig   | {}                                                       | Name a logger
            logconfig   | {"namedLoggerLevels": {"a": {"target_level": "LOUD"}}}   | not a log level
            """)
    void aWrongBodyIsToldWhy(String action, String body, String why) {
        assertThat(ui.post(topology + "/" + action, body).refusal(400)).contains(why);
    }

    @Test
    void aBodyHasALimit() {
        ui.post(topology + "/logconfig", " ".repeat((1 << 20) + 1)).refusal(413);
    }

    @Test
    void aLogLevelIsSetAndRemoved() {
        String set =
                "\uFEFF{\"namedLoggerLevels\": {\"café\": {\"target_level\": \"debug\", \"timeout\": \"900\"}}}\r\n";

        Map<String, Object> levels = ui.post(topology + "/logconfig", set).json();

        assertThat(object(object(levels, "namedLoggerLevels"), "café"))
                .contains(entry("target_level", "DEBUG"), entry("timeout", 900));
        assertThat(get(topology + "/logconfig")).isEqualTo(levels);
        assertThat(ui.post(topology + "/logconfig", "{\"namedLoggerLevels\": {\"café\": {\"target_level\": null}}}")
                        .json())
                .containsEntry("namedLoggerLevels", Map.of());
    }

    @Test
    void samplingIsSetForTheTopologyOrForAComponent() {
        String source = topology + "/component/source";
        assertThat(ui.post(topology + "/debug/enable/12.5", "").json())
                .contains(entry("topologyOperation", "debug/enable"));
        assertThat(get(topology)).contains(entry("debug", true), entry("samplingPct", 12.5));
        assertThat(get(source)).contains(entry("debug", true), entry("samplingPct", 12.5));

        ui.post(topology + "/debug/disable/0", "").json();
        ui.post(source + "/debug/enable/100", "").json();

        assertThat(get(topology)).contains(entry("debug", false));
        assertThat(get(source)).contains(entry("debug", true), entry("samplingPct", 100.0));
        ui.post(source + "/debug/disable/0", "").json();
    }

    @Test
    void itDeactivatesAndActivates() {
        assertThat(ui.post(topology + "/deactivate", "").json())
                .containsOnly(
                        entry("topologyOperation", "deactivate"),
                        entry("topologyId", get(topology).get("id")),
                        entry("status", "success"));
        assertThat(get(topology)).contains(entry("status", "INACTIVE"));

        ui.post(topology + "/activate", "").json();
        assertThat(get(topology)).contains(entry("status", "ACTIVE"));
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aRebalanceTakesItsShapeFromTheBody() {
        Map<String, Object> options =
                Map.of("numWorkers", 2, "executors", Map.of(Metered.BOLT, 4), "maxSpoutPending", 7);

        ui.post(topology + "/rebalance/30", Json.write(Map.of("rebalanceOptions", options)))
                .json();

        await().untilAsserted(
                        () -> assertThat(get(topology)).contains(entry("status", "ACTIVE"), entry("workersTotal", 2)));
        assertThat(only(get(topology), "bolts")).contains(entry("executors", 4));
        assertThat(object(get(topology), "configuration")).contains(entry("topology.max.spout.pending", 7));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aKilledTopologyTakesOnlyAnotherKill() {
        ui.post(topology + "/kill", "").json();
        assertThat(get(topology)).contains(entry("status", "KILLED"));
        assertThat(ui.post(topology + "/activate", "").refusal(409)).contains("killed");

        ui.post(topology + "/kill/0", "").json();

        await().until(() -> rows(get("/api/v1/topology/summary"), "topologies").isEmpty());
    }

    private static Map<String, Object> get(String path) {
        return ui.get(path).json();
    }
}
