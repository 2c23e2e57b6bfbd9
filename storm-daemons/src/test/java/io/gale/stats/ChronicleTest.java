package io.gale.stats;

import static io.gale.generated.StatisticsWindow.ONE_DAY;
import static io.gale.generated.StatisticsWindow.TEN_MINUTES;
import static io.gale.generated.StatisticsWindow.THREE_HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gale.generated.HistoryEvent;
import io.gale.generated.HistoryPoint;
import io.gale.generated.StatisticsWindow;
import io.gale.stats.Chronicle.Standing;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChronicleTest {
    private final Rig rig = new Rig(null);
    private final Chronicle chronicle = new Chronicle();
    private Standing standing = new Standing(true, 1, false);
    private long now = Duration.ofDays(10).toMillis();
    private Rig.Worker worker;
    private FakeExecutor spout;

    @BeforeEach
    void start() {
        worker = rig.startWorker(6700);
        spout = worker.start("spout", 3, 3);
        worker.start("bolt", 1, 2).perSecond = 200;
    }

    @Test
    void keepsTheSpoutsAndEachComponentApart() {
        sample(3);

        assertThat(points(null, TEN_MINUTES)).hasSize(3).allMatch(point -> point.get_acked() == 100);
        assertThat(points("bolt", TEN_MINUTES)).hasSize(3).allMatch(point -> point.get_executed() == 200);
        assertThat(points("unknown", TEN_MINUTES)).isEmpty();
    }

    @Test
    void coarsePointsHaveMeanRatesAndKeepSpikes() {
        sample(12);
        spout.nanosEach = 900_000_000;
        sample(1);
        spout.nanosEach = 2_000_000;
        sample(150);

        assertThat(points(null, TEN_MINUTES)).hasSize(121).allMatch(point -> point.get_p99_ms() < 3);
        assertThat(points(null, THREE_HOURS)).hasSize(14);
        HistoryPoint first = points(null, ONE_DAY).get(0);
        assertThat(first.get_p99_ms()).isCloseTo(900, within(120.0));
        assertThat(first.get_acked()).isCloseTo(100, within(0.001));
    }

    @Test
    void staysInOrderWhenTheClockIsSetBack() {
        sample(10);
        now -= 22_000;
        sample(2);

        assertThat(points(null, TEN_MINUTES))
                .extracting(HistoryPoint::get_at_millis)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void tellsRebalancesRestartsAndPausesApart() {
        sample(2);
        worker.executors.remove(1);
        worker.start("bolt", 1, 1);
        Rig.Worker second = rig.startWorker(6701);
        second.start("bolt", 2, 2);
        standing = new Standing(true, 2, true);
        sample(2);
        rig.workers.remove(second);
        rig.startWorker(6701).start("bolt", 2, 2);
        sample(2);
        standing = new Standing(false, 2, true);
        sample(2);

        assertThat(chronicle.timeline(null, TEN_MINUTES, now).get_events())
                .extracting(HistoryEvent::get_text)
                .containsExactly(
                        "Rebalanced: workers from 1 to 2, executors of bolt from 1 to 2",
                        "The worker at host:6701 restarted",
                        "Deactivated");
        assertThat(chronicle.glance().orElseThrow().get_last_restart_millis()).isEqualTo(now - 15_000);
    }

    private void sample(int times) {
        for (int time = 0; time < times; time++) {
            rig.runSeconds(5);
            now += 5_000;
            chronicle.add(now, rig.nimbus.observe(rig.outline()), standing);
        }
    }

    private List<HistoryPoint> points(String component, StatisticsWindow window) {
        return chronicle.timeline(component, window, now).get_points();
    }
}
