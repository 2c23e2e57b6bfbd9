package io.gale.nimbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Handover.Step;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.config.ConfigFiles;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import io.gale.nimbus.SimulatedCluster.Machine;
import io.gale.scheduler.Scheduling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeaderTest {
    private static Scheduling scheduling;

    private final SimulatedCluster cluster = new SimulatedCluster(scheduling);

    @BeforeAll
    static void loadScheduler() {
        scheduling = Scheduling.of(ConfigFiles.defaults());
    }

    @AfterAll
    static void closeScheduler() {
        scheduling.close();
    }

    @Test
    void movesNothingBecauseTheLeaderWasAwayForLong() {
        running(2, "a", "b", "c");
        int writes = cluster.writes;
        cluster.now += 3_600_000;
        cluster.elect();
        cluster.machines.get("a").up = false;
        cluster.run(20);
        cluster.machines.get("a").up = true;
        cluster.run(120);

        assertThat(cluster.writes).isEqualTo(writes);
    }

    @Test
    void movesTheWorkOfASilentSupervisorAndLeavesTheRestInPlace() {
        running(2, "a", "b", "c");
        AssignedWorker survivor = topology().assignment().workerAt("b", 1).orElseThrow();
        cluster.machines.get("a").up = false;
        cluster.run(29);
        assertThat(hosts()).containsExactlyInAnyOrder("a", "b");
        cluster.run(3);

        assertThat(hosts()).containsExactlyInAnyOrder("b", "c");
        assertThat(topology().assignment().workerAt("b", 1).orElseThrow().executors())
                .containsAll(survivor.executors());
    }

    @Test
    void keepsAWorkerThatReportsForItselfWhileItsSupervisorIsDown() {
        running(1, "a", "b");
        cluster.machines.get("a").up = false;
        for (int second = 0; second < 100; second++) {
            cluster.act(leader ->
                    leader.hearOrphan("a", new WorkerReport("t", 1, new WorkerStatus(0, 0, null), null, List.of())));
            cluster.run(1);
        }
        assertThat(hosts()).containsExactly("a");
        cluster.run(33);
        assertThat(hosts()).containsExactly("b");
    }

    @Test
    void keepsAnAssignmentThatHasNowhereElseToGo() {
        running(1, "a");
        Assignment before = topology().assignment();
        cluster.machines.get("a").up = false;
        cluster.run(100);

        assertThat(topology().assignment()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"PREPARE", "PAUSE", "SWITCH", "RESUME"})
    void aNewLeaderFinishesARebalanceFromAnyStep(Step step) {
        running(2, "a", "b", "c");
        cluster.rebalance("t", 3, 2);
        cluster.runUntil("t", step);
        cluster.elect();
        cluster.run(20);

        assertThat(topology().handover().step()).isEqualTo(Step.DONE);
        assertThat(hosts()).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(topology().shape().executorCounts()).containsEntry("bolt", 2);
    }

    @Test
    void switchesAtTheDeadlineIfAWorkerNeverDrains() {
        running(2, "a", "b");
        cluster.machines.get("b").drains = false;
        cluster.rebalance("t", 2, 1);
        cluster.runUntil("t", Step.PAUSE);
        long pausedAt = cluster.now;
        cluster.runUntil("t", Step.SWITCH);

        assertThat(cluster.now - pausedAt).isEqualTo(5_000);
    }

    @Test
    void aRebalanceCanClearAStoredSettingThatIsRefusedByNow() throws TException {
        running(2, "a", "b");
        String key = Config.TOPOLOGY_AUTO_CREDENTIALS;
        Definition plain = cluster.definition("t");
        Definition stored = new Definition(plain.topology(), Utils.merge(plain.conf(), Map.of(key, List.of("A"))));
        RebalanceOptions options = new RebalanceOptions();
        assertThatThrownBy(() -> Commands.rebalance(topology(), stored, options))
                .hasMessageContaining(key);

        options.set_topology_conf_overrides("{\"" + key + "\": null}");
        TopologyRecord cleared = Commands.rebalance(topology(), stored, options);

        assertThat(cleared.rebalance().shape().applyTo(stored.conf())).containsEntry(key, null);
    }

    @Test
    void aCommandDuringTheDrainDoesNotProlongIt() {
        running(2, "a", "b");
        cluster.rebalance("t", 2, 1);
        cluster.runUntil("t", Step.PAUSE);
        cluster.step();
        cluster.act(leader -> leader.store(Commands.setActive(topology(), false)));
        cluster.run(2);

        assertThat(topology().handover().step()).isEqualTo(Step.DONE);
    }

    @Test
    void remindsTheWorkersOfALongDrainWithoutWriting() {
        running(2, "a", "b");
        cluster.machines.get("b").drains = false;
        cluster.rebalance("t", 2, 1);
        cluster.runUntil("t", Step.PAUSE);
        int writes = cluster.writes;
        cluster.run(3);

        assertThat(cluster.machines.get("a").directives.get(0).poll()).isEqualTo(1);
        assertThat(cluster.writes).isEqualTo(writes);
    }

    @Test
    void movesNothingBecauseTheLeaderCouldReachOnlyZooKeeper() {
        running(3, "a", "b", "c");
        cluster.listMachines();
        int writes = cluster.writes;
        for (boolean up : List.of(false, true)) {
            for (Machine machine : cluster.machines.values()) {
                machine.up = up;
                cluster.run(2);
            }
            cluster.run(200);
        }

        assertThat(cluster.writes).isEqualTo(writes);
    }

    @Test
    void aNewLeaderPlansARebalanceOnceTheSupervisorsHaveReported() {
        running(1, "a", "b", "c");
        cluster.rebalance("t", 3, 2);
        cluster.elect();
        cluster.listMachines();
        cluster.machines.get("c").up = false;
        cluster.run(2);
        cluster.machines.get("c").up = true;
        cluster.runUntil("t", Step.PREPARE);

        assertThat(topology().handover().to().workers()).hasSize(3);
        assertThat(topology().handover().notes()).isEmpty();
    }

    @Test
    void replacesALostWorkerThoughALeavingOneStillHoldsTuplesForIt() {
        running(2, "a", "b");
        cluster.rebalance("t", 1, 4);
        cluster.runUntil("t", Step.RESUME);
        String leaving = topology().handover().leaving().get(0).host();
        cluster.machines.get(leaving).passesOn = false;
        cluster.machines.get(topology().assignment().workers().get(0).host()).up = false;
        cluster.run(33);

        assertThat(hosts()).containsExactly(leaving);
    }

    @Test
    void aRebalanceIsNotToldOfSlotsThatOnlyTheFormerShapeLacked() {
        List.of("a", "b").forEach(machine -> cluster.addMachine(machine, 1));
        cluster.run(1);
        cluster.submit("t", 3, 4);
        cluster.run(5);
        assertThat(cluster.leader.schedulerStatus("t").orElseThrow()).contains("2 of 3");

        cluster.rebalance("t", 1, 4);
        RebalanceProgress progress = RebalanceReport.of(cluster.leader, topology());
        assertThat(progress.get_phase()).isEqualTo(RebalancePhase.PLANNING);
        assertThat(progress.get_notes()).isEmpty();

        cluster.leader.failRound(cluster.leader.beginRound().orElseThrow(), "The scheduler threw.");
        assertThat(RebalanceReport.of(cluster.leader, topology()).get_notes()).containsExactly("The scheduler threw.");
    }

    @Test
    void callsARebalanceOffIfANewWorkerCannotStart() {
        running(1, "a", "b");
        Assignment before = topology().assignment();
        cluster.machines.get("b").launches = false;
        cluster.rebalance("t", 2, 1);
        cluster.run(20);

        RebalanceProgress progress = RebalanceReport.of(cluster.leader, topology());
        assertThat(progress.get_phase()).isEqualTo(RebalancePhase.CALLED_OFF);
        assertThat(progress.get_notes()).containsExactly("The new worker at b:1 did not start. No JVM.");
        assertThat(topology().assignment()).isEqualTo(before);
        assertThat(topology().shape().workers()).isEqualTo(1);
    }

    @Test
    void reservationsAreWorkedOutOnceAndAgainAfterAMove() {
        running(1, "a", "b");
        Reservations before = cluster.leader.reservationsOf(topology());
        cluster.run(5);
        assertThat(cluster.leader.reservationsOf(topology())).isSameAs(before);
        assertThat(before.bySupervisor()).hasSize(1);

        cluster.rebalance("t", 2, 1);
        cluster.run(20);

        assertThat(cluster.leader.reservationsOf(topology()).bySupervisor()).hasSize(2);
    }

    @Test
    void aTopologyWhoseJarIsLostKeepsItsSlotsBlocksNoOtherAndCanBeKilled() {
        running(1, "a", "b");
        cluster.loseJar("t");
        cluster.submit("u", 2, 2);
        cluster.run(5);
        assertThat(new Summaries(cluster.leader).summary(topology()).get_status())
                .isEqualTo("BROKEN");
        assertThat(cluster.stored.get("u").workers())
                .extracting(AssignedWorker::host)
                .containsExactly("b");

        cluster.kill("t", 0);
        cluster.run(10);
        assertThat(cluster.stored.get("u").workers()).hasSize(2);
    }

    @Test
    void writesNoMoreForAThousandSupervisorsThanForTen() {
        List<Integer> writes = new ArrayList<>();
        for (int size : List.of(10, 1_000)) {
            SimulatedCluster large = new SimulatedCluster(scheduling);
            IntStream.range(0, size).forEach(n -> large.addMachine("m" + n, 4));
            large.run(1);
            large.submit("t", size / 10, size);
            large.run(3);
            assertThat(large.stored.get("t").workers()).hasSize(size / 10);
            writes.add(large.writes);
        }
        assertThat(writes).containsExactly(2, 2);
    }

    @Test
    void knowsWhichHostsHaveAFreeSlot() {
        running(2, "a", "b", "c");

        assertThat(cluster.leader.hostsWithFreeSlots()).hasSize(1).doesNotContainAnyElementsOf(hosts());
    }

    private void running(int workers, String... machines) {
        List.of(machines).forEach(machine -> cluster.addMachine(machine, 1));
        cluster.run(1);
        cluster.submit("t", workers, 4);
        cluster.run(3);
    }

    private TopologyRecord topology() {
        return cluster.stored.get("t");
    }

    private List<String> hosts() {
        return topology().workers().stream().map(AssignedWorker::host).toList();
    }
}
