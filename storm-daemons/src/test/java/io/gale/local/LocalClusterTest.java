package io.gale.local;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class LocalClusterTest {
    private final Numbers numbers = new Numbers();

    @Test
    void runsATopologyAndClosesItsTasksAndThreadsAtShutdown() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        numbers.limit = 500;
        Path files;
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", Map.of(Config.TOPOLOGY_WORKERS, 2), numbers.topology());
            await().until(() -> numbers.acked.get() == 500);

            TopologySummary summary = cluster.getTopologySummaryByName("numbers");
            assertThat(List.of(summary.get_num_workers(), summary.get_num_executors(), summary.get_num_tasks()))
                    .containsExactly(2, 6, 11);
            files = Path.of((String) Json.parseObject(cluster.getNimbusConf()).get("storm.local.dir"));
            assertThat(files).exists();
        }
        assertThat(numbers.sinksCleanedUp).hasValue(4);
        assertThat(files).doesNotExist();
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(
                        thread -> !before.contains(thread) && !thread.getName().startsWith("awaitility"))
                .isEmpty());
    }

    @Test
    void followsDeactivateActivateAndKillWithItsWait() throws Exception {
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", Map.of(), numbers.topology());
            await().until(() -> numbers.spoutActive);
            cluster.deactivate("numbers");
            await().until(() -> !numbers.spoutActive);
            assertThat(cluster.getTopologySummaryByName("numbers").get_status()).isEqualTo("INACTIVE");
            cluster.activate("numbers");
            await().until(() -> numbers.spoutActive);

            KillOptions patiently = new KillOptions();
            patiently.set_wait_secs(3_000);
            cluster.killTopologyWithOpts("numbers", patiently);
            await().until(() -> !numbers.spoutActive && numbers.acked.get() == numbers.emitted.get());
            assertThat(cluster.getTopologySummaryByName("numbers").get_status()).isEqualTo("KILLED");
            assertThatThrownBy(() -> cluster.activate("numbers")).isInstanceOf(NotAliveException.class);
            assertThatThrownBy(() -> cluster.submitTopology("numbers", Map.of(), numbers.topology()))
                    .isInstanceOf(AlreadyAliveException.class);
            assertThat(numbers.sinksCleanedUp).hasValue(0);

            cluster.killTopologyWithOpts("numbers", LocalCluster.KILL_NOW);
            assertThat(cluster.getTopologySummaries()).isEmpty();
            await().until(() -> numbers.sinksCleanedUp.get() == 4);
        }
    }

    @Test
    void reportsABoltThatThrowsAndRestartsItsWorker() throws Exception {
        numbers.throwsLeft.set(1);
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", Map.of(), numbers.topology());
            await().until(() -> numbers.spoutsOpened.get() == 2);
            int acked = numbers.acked.get();
            await().until(() -> numbers.acked.get() > acked);
            await().untilAsserted(() -> assertThat(cluster.getTopologyInfoByName("numbers")
                            .get_errors()
                            .get("relay"))
                    .singleElement()
                    .satisfies(error -> assertThat(error.get_error()).contains("a planned failure", "Relay.execute")));
        }
    }

    @Test
    void refusesBadNamesAndSettingsWithStormsExceptions() throws Exception {
        try (LocalCluster cluster = new LocalCluster()) {
            assertThatThrownBy(() -> cluster.submitTopology("a/b", Map.of(), numbers.topology()))
                    .isInstanceOf(InvalidTopologyException.class);
            assertThatThrownBy(() ->
                            cluster.submitTopology("a", Map.of(Config.TOPOLOGY_WORKERS, "two"), numbers.topology()))
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessageContaining(Config.TOPOLOGY_WORKERS);
            assertThatThrownBy(() -> cluster.killTopology("a"))
                    .isInstanceOf(NotAliveException.class)
                    .hasMessage("a is not alive");
            assertThat(cluster.getTopologySummaries()).isEmpty();
        }
    }

    @Test
    void saysWhyATopologyWaitsAndPlacesItWhenASlotIsFreed() throws Exception {
        Numbers second = new Numbers();
        try (LocalCluster cluster = new LocalCluster.Builder()
                .withSupervisors(1)
                .withPortsPerSupervisor(1)
                .build()) {
            LocalCluster.LocalTopology first = cluster.submitTopology("first", Map.of(), numbers.topology());
            StormSubmitter.submitTopology("zweite Größe", Map.of(), second.topology());
            await().until(() -> cluster.getTopologySummaryByName("zweite Größe")
                    .get_sched_status()
                    .contains("slot"));
            assertThat(second.spoutsOpened).hasValue(0);

            first.close();
            await().until(() -> second.acked.get() > 0);
        }
    }

    @Test
    void setsALogLevelUntilItsTimeIsUp() throws Exception {
        Logger logger = LoggerFactory.getLogger("com.example.quiet");
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", Map.of(), numbers.topology());
            String id = cluster.getTopologySummaryByName("numbers").get_id();

            cluster.setLogConfig(id, trace(logger, 0));
            await().until(logger::isTraceEnabled);
            cluster.setLogConfig(id, trace(logger, 1));
            await().until(() -> !logger.isTraceEnabled()
                    && cluster.getLogConfig(id).get_named_logger_level().isEmpty());
        }
    }

    private static LogConfig trace(Logger logger, int timeoutSecs) {
        LogLevel level = new LogLevel(LogLevelAction.UPDATE);
        level.set_target_log_level("TRACE");
        level.set_reset_log_level_timeout_secs(timeoutSecs);
        LogConfig config = new LogConfig();
        config.put_to_named_logger_level(logger.getName(), level);
        return config;
    }
}
