package io.gale.stats;

import static io.gale.generated.StatisticsWindow.ALL_TIME;
import static io.gale.generated.StatisticsWindow.TEN_MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gale.generated.Latency;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** All-time totals as a monitoring system needs them, which takes any fall for a reset. */
class TotalsTest {
    private final Rig rig = new Rig(null);

    @Test
    void theEpochOutlastsWorkersThatStopCrashOrMissAFewReports() {
        Rig.Worker first = startWorker(1);
        rig.runSeconds(30);
        int epoch = epoch();

        first.stop();
        Rig.Worker second = startWorker(2);
        rig.runSeconds(30);
        rig.workers.remove(second);
        Rig.Worker third = startWorker(2);
        third.cutOff = true;
        rig.runSeconds(5);
        third.cutOff = false;
        rig.runSeconds(115);

        assertThat(rig.executed(ALL_TIME)).isEqualTo(18_000);
        assertThat(epoch()).isEqualTo(epoch);
    }

    @Test
    void theEpochChangesWhenTheTotalsFallAndWhenTheyLeap() {
        startWorker(1);
        rig.runSeconds(30);
        int before = epoch();

        rig.restartNimbus();
        assertThat(rig.executed(ALL_TIME)).isZero();
        int whileEmpty = epoch();
        rig.runSeconds(1);

        assertThat(rig.executed(ALL_TIME)).isEqualTo(3_100);
        assertThat(new int[] {before, whileEmpty, epoch()}).doesNotHaveDuplicates();
    }

    @Test
    void latenciesAddUpBeyondTheRangeOfALong() {
        FakeExecutor spout = rig.startWorker(1).start("spout", 1, 1);
        spout.perSecond = 1_000_000;
        spout.nanosEach = 100_000_000;

        for (int day = 1; day <= 5; day++) {
            rig.run(24, Duration.ofHours(1));
            Latency complete = rig.component("spout", ALL_TIME).get_figures().get_complete();
            assertThat(complete.get_mean_ms()).isCloseTo(100, withinPercentage(1e-9));
            assertThat(complete.get_total_ms()).isCloseTo(day * 86_400 * 1e6 * 100, withinPercentage(1e-9));
        }
        rig.run(20, Duration.ofMinutes(1));
        assertThat(rig.component("spout", TEN_MINUTES)
                        .get_figures()
                        .get_complete()
                        .get_mean_ms())
                .isEqualTo(100);
    }

    private Rig.Worker startWorker(int port) {
        Rig.Worker worker = rig.startWorker(port);
        worker.start("bolt", 1, 1);
        return worker;
    }

    private int epoch() {
        return rig.describe(ALL_TIME).get_totals_epoch();
    }
}
