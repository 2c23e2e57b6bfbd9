package io.gale.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.Bottleneck;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.Verdict;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    private final Rig rig = new Rig(null);
    private final Rig.Worker worker = rig.startWorker(1);
    private final FakeExecutor spout = worker.start("spout", 20, 20);

    private Bottleneck verdict(Verdict expected) {
        rig.runSeconds(11);
        Bottleneck bottleneck = rig.describe(StatisticsWindow.ALL_TIME).get_bottleneck();
        assertThat(bottleneck.get_verdict()).as(bottleneck.get_explanation()).isEqualTo(expected);
        return bottleneck;
    }

    @Test
    void aSpoutThatSleepsInNextTupleIsNoBottleneck() {
        spout.busy = 1;
        worker.start("bolt", 1, 4).busy = 0.4;
        Bottleneck none = verdict(Verdict.KEEPING_UP);
        assertThat(none.get_explanation()).endsWith("The busiest is bolt, at 40%.");
        assertThat(none.is_set_command()).isFalse();
    }

    @Test
    void theBoltThatWorksIsBlamedAndNotTheOneThatWaitsForIt() {
        spout.heldBack = 0.9;
        worker.start("parse", 10, 12).heldBack = 0.9;
        worker.start("bolt", 1, 3).busy = 0.99;
        worker.start("bolt", 4, 6).busy = 0.95;
        Bottleneck bottleneck = verdict(Verdict.NEEDS_EXECUTORS);
        assertThat(bottleneck.get_component()).isEqualTo("bolt");
        assertThat(bottleneck.get_command()).isEqualTo("storm rebalance demo -e bolt=4");
        assertThat(bottleneck.get_rebalance().get_num_executors()).isEqualTo(Map.of("bolt", 4));
    }

    @Test
    void theCommandKeepsNamesAsText() {
        rig.name = "it's $HOME";
        worker.start("a b", 1, 2).busy = 1;
        assertThat(verdict(Verdict.NEEDS_EXECUTORS).get_command())
                .isEqualTo("storm rebalance 'it'\\''s $HOME' -e 'a b=2'");
    }

    @Test
    void noRebalanceHelpsOnceEachTaskHasAnExecutor() {
        worker.start("bolt", 1, 1).busy = 1;
        FakeExecutor other = worker.start("bolt", 2, 2);
        other.busy = 0.9;
        assertThat(verdict(Verdict.NEEDS_TASKS).is_set_command()).isFalse();
        other.busy = 0.1;
        assertThat(verdict(Verdict.SKEWED).get_explanation()).startsWith("Task 1 of bolt is busy 100%");
    }

    @Test
    void moreExecutorsAreNotAdvisedWhereNoCoreIsFree() {
        worker.start("bolt", 1, 4).busy = 1;
        worker.cpuShare = 0.95;
        Bottleneck withoutASpareHost = verdict(Verdict.NEEDS_CPU);
        assertThat(withoutASpareHost.get_explanation()).contains("No other host has a free slot");
        assertThat(withoutASpareHost.is_set_command() || withoutASpareHost.is_set_rebalance())
                .isFalse();

        rig.hostsWithFreeSlots = Set.of("host", "spare");
        assertThat(verdict(Verdict.NEEDS_CPU).get_command()).isEqualTo("storm rebalance demo -n 2");
    }

    @Test
    void aSpoutThatWaitsForIdleBoltsIsLimitedByPendingTuplesOrByTheLinks() {
        spout.heldBack = 0.9;
        rig.startWorker(2).start("bolt", 1, 4).busy = 0.1;
        assertThat(verdict(Verdict.SLOW_LINKS).get_command()).isEqualTo("storm rebalance demo -n 1");
        rig.conf.put("topology.max.spout.pending", 50);
        assertThat(verdict(Verdict.PENDING_LIMIT).get_command())
                .isEqualTo("storm rebalance demo -t '{\"topology.max.spout.pending\":100}'");
    }

    @Test
    void aStuckBoltComesFirst() {
        FakeExecutor bolt = worker.start("bolt", 1, 4);
        bolt.busy = 1;
        bolt.stick(true);
        assertThat(verdict(Verdict.STUCK).get_explanation())
                .isEqualTo("Task 1 of bolt has been in one call for 11 s, at Sink.execute(Sink.java:12).");
    }

    @Test
    void nothingIsSaidWhileAWorkerIsSilent() {
        Rig.Worker silent = rig.startWorker(2);
        silent.start("bolt", 1, 4);
        silent.cutOff = true;
        assertThat(verdict(Verdict.UNKNOWN).get_explanation()).startsWith("1 of 2 executors");
    }
}
