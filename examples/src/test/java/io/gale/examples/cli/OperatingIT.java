package io.gale.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.numbers.NumbersTopology;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import io.gale.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an operator's commands print about one running topology. The tests that take it apart come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperatingIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    @BeforeAll
    static void submit() {
        Path journal = cluster.dir().resolve("journal");
        cluster.submit(Probe.class, "probe", journal, Long.MAX_VALUE);
        await().until(() -> Journal.read(journal, "acked").contains("13")
                && Journal.read(journal, "sink").size() == 4);
    }

    @Test
    void listHasStormsColumnsAndFollowsTheStatus() {
        assertThat(out("list").lines())
                .satisfiesExactly(
                        header ->
                                assertThat(header).startsWith("Topology_name        Status     Num_tasks  Num_workers"),
                        rule -> assertThat(rule).matches("-+"),
                        row -> assertThat(row).startsWith("probe                ACTIVE     7          2            "));

        out("deactivate", "probe");
        assertThat(out("list", "--json")).startsWith("[{\"name\":\"probe\"").contains("\"status\":\"INACTIVE\"");
        out("activate", "probe");
        assertThat(out("list")).contains(" ACTIVE ");
    }

    @Test
    void getErrorsPrintsStormsJson() {
        await().until(() -> out("get-errors", "probe").contains("sink"));

        String printed = out("get-errors", "probe");

        assertThat(printed).hasLineCount(1).doesNotContain("\033");
        assertThat(Json.parseObject(printed).get("Comp-Errors").toString())
                .startsWith("{sink=java.lang.IllegalStateException: unlucky \033[31m");
        assertThat(out("get-errors", "absent")).isEqualTo("{\"Failure\":\"No topologies running with name absent\"}\n");
    }

    @Test
    void monitorPrintsStormsRows() {
        assertThat(out("monitor", "probe").lines()).contains("source", "sink");
        assertThat(cluster.storm("monitor", "probe", "-m", "source", "-s", "other")
                        .refusal())
                .contains("[default]");

        Command monitor = cluster.launch("monitor", "probe", "-m", "source", "-i", 1);

        await().untilAsserted(() -> assertThat(monitor.out())
                .startsWith("topology\tcomponent\tparallelism\tstream\ttime-diff ms\temitted\t")
                .containsPattern("\nprobe\tsource\t1\tdefault\t\\d+\t[1-9]\\d*\t[\\d.]+\n"));
        monitor.process().destroy();
    }

    @Test
    void logsMergesAllWorkersAndKeepsTheTerminalSafe() {
        List<String> greetings = out("logs", "probe")
                .lines()
                .filter(line -> line.contains("through SLF4J"))
                .toList();

        assertThat(greetings).hasSize(4).allMatch(line -> line.endsWith("é \\u001b[2J"));
        assertThat(greetings.stream()
                        .map(line -> line.substring(0, line.indexOf('|')))
                        .distinct())
                .hasSize(2);
        assertThat(out("logs", "probe", "-n", 1, "--json").lines())
                .hasSize(2)
                .allSatisfy(line -> assertThat(Json.parseObject(line)).containsOnlyKeys("worker", "line"));
    }

    @Test
    void aNewLogLevelShowsInFollowedLogs() {
        Command logs = cluster.launch("logs", "probe", "-f");

        out("set_log_level", "probe", "-l", "io.gale.examples.probe=debug");

        logs.awaitOutput("[DEBUG] a quiet word");
        logs.process().destroy();
        out("set_log_level", "probe", "-r", "io.gale.examples.probe");
    }

    @Test
    void followedLogsGoOnUntilTheWorkersHaveStopped() {
        cluster.submit(NumbersTopology.class, cluster.dir().resolve("brief.txt"), "brief");
        Command logs = cluster.launch("logs", "brief", "-f", "-n", 1_000);
        logs.awaitOutput("Started tasks");

        out("kill", "brief", "-w", 0);

        assertThat(logs.result().succeeded().out()).contains("The worker has ended");
    }

    @Test
    void topShowsEachComponentAndExecutor() {
        await().untilAsserted(() -> assertThat(out("top", "--executors"))
                .startsWith("probe  ACTIVE  2 workers")
                .containsPattern("source +1/1 +- +[1-9]")
                .containsPattern("sink +2/4 +[1-9]")
                .containsPattern("\\[3-4] 127.0.0.1:\\d+"));
        assertThat(out("top", "probe", "--window", "all", "--json"))
                .hasLineCount(1)
                .contains("\"window\":\"ALL_TIME\"", "\"kind\":\"BOLT\",\"numTasks\":4", "\"verdict\":\"");
    }

    @Test
    void commandsOnAnUnknownTopologySaySo() {
        assertThat(cluster.storm("rebalance", "absent").refusal()).contains("absent is not alive", "storm list");
        assertThat(cluster.storm("rebalance", "probe", "-e", "nobolt=2").refusal())
                .contains("nobolt");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void rebalanceSaysWhatMovesAndWaitsForTheResult() {
        assertThat(out("rebalance", "probe", "-n", 3, "-e", "sink=9"))
                .contains("Workers to start: 127.0.0.1:", "Note: ", "Rebalanced probe.")
                .containsPattern("sink +3-4 +127.0.0.1:\\d+ +\\(ends\\)");
        assertThat(out("list", "--json")).contains("\"status\":\"ACTIVE\"", "\"workers\":3");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void killWorkersEndsThemAndKillGoesOnPastAnUnknownName() {
        cluster.crash("supervisor");
        assertThat(cluster.workers()).isNotEmpty();
        cluster.launch(cluster.builder("supervisor", "kill_workers")).result().succeeded();
        assertThat(cluster.workers()).isEmpty();

        Result kill = cluster.storm("kill", "-i", "-w", 0, "absent", "probe");

        assertThat(kill.refusal()).contains("absent");
        assertThat(kill.out()).isEqualTo("Killed topology: probe\n");
        await().until(() -> out("list").equals("No topologies running.\n"));
    }

    private static String out(Object... args) {
        return cluster.storm(args).succeeded().out();
    }
}
