package io.gale.local;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigFiles;
import io.gale.generated.Control;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import io.gale.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RebalanceTest {
    private final Numbers numbers = new Numbers();
    private InProcessCluster cluster;
    private Control.Iface nimbus;

    @BeforeEach
    void start() throws IOException {
        cluster = new InProcessCluster(ConfigFiles.defaults(), false);
        nimbus = cluster.nimbus();
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void losesAndRepeatsNoTupleUnderLoad(int ackers) throws Exception {
        cluster.addSupervisor(List.of(1, 2));
        cluster.addSupervisor(List.of(3, 4));
        submit(Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_ACKER_EXECUTORS, ackers));
        Random random = new Random(ackers);
        for (int round = 0; round < 8; round++) {
            awaitMoreTuples();
            int workers = 1 + random.nextInt(3);
            int sinks = 1 + random.nextInt(4);
            RebalanceOptions options = options(workers, Map.of("relay", 1 + random.nextInt(4), "sink", sinks));
            // A drain that a busy machine cuts short may fail open trees, but must still lose no tuple.
            options.set_wait_secs(ackers == 0 ? 0 : 60);
            nimbus.rebalance("numbers", options);

            assertThat(awaitEnd().get_phase()).isEqualTo(RebalancePhase.DONE);
            assertThat(nimbus.getTopologySummaryByName("numbers").get_num_workers())
                    .isEqualTo(workers);
            assertThat(executorsOf("sink")).isEqualTo(sinks);
        }
        assertExactlyOnce();
    }

    @Test
    void keepsTheExecutorsThatDoNotChangeAndSaysWhatMoves() throws Exception {
        cluster.addSupervisor(List.of(1));
        submit(Map.of());
        awaitMoreTuples();
        RebalanceOptions options = options(5, Map.of("sink", 9));
        options.set_topology_conf_overrides("{\"flavour\": \"mint\"}");
        nimbus.rebalance("numbers", options);

        RebalanceProgress progress = awaitEnd();
        assertThat(progress.get_moves())
                .hasSize(5)
                .allMatch(move -> move.get_component().equals("sink"));
        assertThat(progress.get_executors_kept()).isEqualTo(4);
        assertThat(progress.get_notes())
                .anyMatch(note -> note.contains("4, not 9"))
                .anyMatch(note -> note.contains("slot"));
        await().until(() -> numbers.sinksPrepared.get() == 8);
        assertThat(numbers.sinksCleanedUp).hasValue(4);
        assertThat(numbers.spoutsOpened).hasValue(1);
        assertThat(numbers.flavours).containsExactlyInAnyOrder("plain", "mint");
    }

    @Test
    void endsInTheShapeOfAllRebalancesThatOverlap() throws Exception {
        cluster.addSupervisor(List.of(1, 2, 3));
        submit(Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 0));
        awaitMoreTuples();
        nimbus.rebalance("numbers", options(3, Map.of("sink", 3)));
        nimbus.rebalance("numbers", options(2, Map.of("relay", 4)));

        awaitEnd();
        assertThat(List.of(executorsOf("sink"), executorsOf("relay"))).containsExactly(3L, 4L);
        assertThat(nimbus.getTopologySummaryByName("numbers").get_num_workers()).isEqualTo(2);
        assertExactlyOnce();
    }

    @Test
    void spreadsWithoutLossWhenSlotsAppear() throws Exception {
        cluster.addSupervisor(List.of(1));
        submit(Map.of(Config.TOPOLOGY_WORKERS, 3, Config.TOPOLOGY_ACKER_EXECUTORS, 0));
        awaitMoreTuples();
        cluster.addSupervisor(List.of(2, 3));

        await().until(() -> nimbus.getTopologySummaryByName("numbers").get_num_workers() == 3);
        assertExactlyOnce();
    }

    @Test
    void refusesWhatCannotBeDoneAndDisturbsNothing() throws Exception {
        cluster.addSupervisor(List.of(1));
        submit(Map.of());
        RebalanceOptions fixed = options(1, Map.of());
        fixed.set_topology_conf_overrides("{\"topology.acker.executors\": 3}");
        RebalanceOptions mistyped = options(1, Map.of());
        mistyped.set_topology_conf_overrides("{\"topology.max.spout.pending\": \"many\"}");

        for (RebalanceOptions bad : List.of(
                options(1, Map.of("nobody", 1)),
                options(1, Map.of("sink", 0)),
                options(0, Map.of()),
                fixed,
                mistyped)) {
            assertThatThrownBy(() -> nimbus.rebalance("numbers", bad)).isInstanceOf(InvalidTopologyException.class);
            assertThat(nimbus.getTopologySummaryByName("numbers").get_status()).isEqualTo("ACTIVE");
        }
    }

    private void submit(Map<String, Object> conf) throws TException {
        nimbus.submitTopology("numbers", "", Json.write(conf), numbers.topology());
    }

    private static RebalanceOptions options(int workers, Map<String, Integer> executors) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(workers);
        options.set_num_executors(executors);
        return options;
    }

    private long executorsOf(String component) throws TException {
        return nimbus.getTopologyInfoByName("numbers").get_executors().stream()
                .filter(executor -> executor.get_component_id().equals(component))
                .count();
    }

    private RebalanceProgress awaitEnd() {
        return await().until(
                        () -> nimbus.getRebalanceProgress("numbers"),
                        progress -> progress.get_phase() == RebalancePhase.DONE
                                || progress.get_phase() == RebalancePhase.CALLED_OFF);
    }

    private void awaitMoreTuples() {
        int seen = numbers.timesSeen.size();
        await().until(() -> numbers.timesSeen.size() > seen + 500);
    }

    private void assertExactlyOnce() {
        awaitMoreTuples();
        int total = numbers.emitted.get() + 5_000;
        numbers.limit = total;
        await().until(() -> numbers.emitted.get() >= total);
        await().untilAsserted(() -> {
            assertThat(numbers.timesSeen.size()).isEqualTo(numbers.emitted.get());
            assertThat(numbers.acked.get()).isEqualTo(numbers.emitted.get());
        });
        assertThat(Set.copyOf(numbers.timesSeen.values())).containsExactly(1);
        assertThat(numbers.failed).hasValue(0);
    }
}
