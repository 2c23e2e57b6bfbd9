package io.gale.stats;

import static io.gale.generated.StatisticsWindow.ALL_TIME;
import static io.gale.generated.StatisticsWindow.ONE_DAY;
import static io.gale.generated.StatisticsWindow.TEN_MINUTES;
import static io.gale.generated.StatisticsWindow.TEN_SECONDS;
import static io.gale.generated.StatisticsWindow.THREE_HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Count;
import io.gale.generated.Figures;
import io.gale.generated.OutputStatistics;
import io.gale.generated.StuckCall;
import io.gale.generated.TopologyStatistics;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
    private final Rig rig = new Rig(null);

    @Test
    void aComponentAddsUpItsExecutorsAndKeepsSystemStreamsApart() throws Exception {
        Rig.Worker first = rig.startWorker(1);
        first.start("spout", 5, 5).heldBack = 0.25;
        first.start("bolt", 1, 2).busy = 0.2;
        rig.runSeconds(20);
        FakeExecutor slow = rig.startWorker(2).start("bolt", 3, 4);
        slow.perSecond = 10;
        slow.nanosEach = 50_000_000;
        slow.busy = 0.5;
        rig.runSeconds(5);

        TopologyStatistics sent = new TopologyStatistics();
        new TDeserializer().deserialize(sent, new TSerializer().serialize(rig.describe(TEN_SECONDS)));
        assertThat(sent.get_components()).map(ComponentFigures::get_id).containsExactly("spout", "bolt");
        Figures spout = sent.get_components().get(0).get_figures();
        assertThat(spout.get_emitted()).isEqualTo(new Count(1000, 100));
        assertThat(spout.get_transferred()).isEqualTo(new Count(2000, 200));
        assertThat(spout.get_held_back()).isEqualTo(0.25);
        assertThat(spout.get_complete().get_mean_ms()).isEqualTo(2);
        assertThat(spout.get_outputs())
                .extracting(OutputStatistics::get_stream, OutputStatistics::is_system)
                .containsExactly(tuple("default", false), tuple("__ack_init", true));
        Figures bolt = sent.get_components().get(1).get_figures();
        assertThat(bolt.get_executed()).isEqualTo(new Count(1050, 110));
        assertThat(bolt.get_emitted().get_total()).isZero();
        assertThat(bolt.get_capacity()).isEqualTo(0.5);
        assertThat(bolt.get_queued()).isEqualTo(14);
        assertThat(bolt.get_execute().get_p90_ms()).isCloseTo(2, withinPercentage(12.5));
        assertThat(bolt.get_execute().get_p99_ms()).isCloseTo(50, withinPercentage(12.5));
    }

    @Test
    void stormsClientsGetItsWindowsByItsNames() {
        Rig.Worker worker = rig.startWorker(1);
        FakeExecutor spout = worker.start("spout", 2, 2);
        FakeExecutor bolt = worker.start("bolt", 1, 1);
        assertThat(rig.nimbus.executorStats(rig.outline())).isEmpty();
        rig.run(60, Duration.ofMinutes(1));

        var stats = rig.nimbus.executorStats(rig.outline());
        ExecutorStats ofSpout = stats.get(spout.tasks);
        assertThat(ofSpout.get_rate()).isEqualTo(1.0);
        assertThat(ofSpout.get_emitted()).containsOnlyKeys("600", "10800", "86400", ":all-time");
        assertThat(ofSpout.get_emitted().get("600")).isEqualTo(Map.of("default", 60_000L, "__ack_init", 60_000L));
        assertThat(ofSpout.get_specific().get_spout().get_acked().get("10800")).isEqualTo(Map.of("default", 360_000L));
        var ofBolt = stats.get(bolt.tasks).get_specific().get_bolt();
        assertThat(ofBolt.get_executed().get(":all-time")).isEqualTo(Map.of(FakeExecutor.INPUT, 360_000L));
        assertThat(ofBolt.get_execute_ms_avg().get("86400")).isEqualTo(Map.of(FakeExecutor.INPUT, 2.0));
    }

    @Test
    void eachWindowForgetsInItsOwnTime() {
        FakeExecutor bolt = rig.startWorker(1).start("bolt", 1, 1);
        rig.runSeconds(1);
        bolt.perSecond = 0;
        List<List<Long>> seen = new ArrayList<>();
        for (int minutes : List.of(1, 10, 180, 1440)) {
            rig.run(minutes, Duration.ofMinutes(1));
            seen.add(Stream.of(TEN_MINUTES, THREE_HOURS, ONE_DAY, ALL_TIME)
                    .map(rig::executed)
                    .toList());
        }
        assertThat(seen)
                .containsExactly(
                        List.of(100L, 100L, 100L, 100L),
                        List.of(0L, 100L, 100L, 100L),
                        List.of(0L, 0L, 100L, 100L),
                        List.of(0L, 0L, 0L, 100L));
    }

    @Property(tries = 50, seed = "1")
    void totalsStayExactThroughRebalancesCrashesAndRepeatedReports(@ForAll long seed) {
        Random random = new Random(seed);
        Rig cluster = new Rig(null);
        List<FakeExecutor> all = new ArrayList<>();
        List<Runnable> echoes = new ArrayList<>();
        for (int step = 0; step < 10; step++) {
            for (Rig.Worker worker : List.copyOf(cluster.workers)) {
                ByteBuffer old = worker.lastReport;
                echoes.add(() -> cluster.nimbus.accept(Rig.ID, worker.address, old));
                switch (random.nextInt(3)) {
                    case 0 -> worker.stop();
                    case 1 -> cluster.workers.remove(worker);
                    default -> worker.executors.clear();
                }
            }
            int port = random.nextInt(3);
            if (cluster.workers.stream().noneMatch(worker -> worker.address.port() == port)) {
                cluster.startWorker(port);
            }
            int size = List.of(1, 2, 3, 6).get(random.nextInt(4));
            for (int task = 1; task <= 6; task += size) {
                all.add(cluster.workers
                        .get(random.nextInt(cluster.workers.size()))
                        .start("bolt", task, task + size - 1));
            }
            cluster.run(1 + random.nextInt(4), Duration.ofSeconds(1 + random.nextInt(40)));
            echoes.forEach(Runnable::run);

            long handled = all.stream().mapToLong(executor -> executor.tuples).sum();
            assertThat(cluster.executed(ALL_TIME)).isEqualTo(handled);
            assertThat(cluster.nimbus.executorStats(cluster.outline()).values().stream()
                            .mapToLong(stats ->
                                    stats.get_emitted().get(":all-time").get("__ack_ack"))
                            .sum())
                    .isEqualTo(handled);
        }
    }

    @Test
    void aWorkerThatWasCutOffIsCountedOnce() {
        Rig.Worker worker = rig.startWorker(1);
        worker.start("bolt", 1, 1);
        rig.runSeconds(10);
        worker.cutOff = true;
        rig.runSeconds(100);
        assertThat(rig.component("bolt", ALL_TIME).get_executors().get(0).is_reporting())
                .isFalse();
        assertThat(rig.executed(ALL_TIME)).isEqualTo(1000);
        assertThat(rig.executed(TEN_SECONDS)).isZero();
        worker.cutOff = false;
        rig.runSeconds(1);
        assertThat(rig.executed(ALL_TIME)).isEqualTo(11_100);
    }

    @Test
    void aNewNimbusHasTheWindowsAndTheTotalsOfFormerWorkers(@TempDir Path folder) {
        Rig cluster = new Rig(folder);
        Rig.Worker former = cluster.startWorker(1);
        former.start("bolt", 1, 1);
        cluster.runSeconds(5);
        former.stop();
        cluster.startWorker(2).start("bolt", 1, 1);
        cluster.runSeconds(2);
        cluster.restartNimbus();
        cluster.nimbus.accept(Rig.ID, former.address, former.lastReport);
        cluster.runSeconds(1);
        assertThat(cluster.executed(TEN_MINUTES)).isEqualTo(300);
        assertThat(cluster.executed(ALL_TIME)).isEqualTo(800);
        cluster.nimbus.retain(Map.of());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void damagedReportsAndFilesCostOnlyTheirOwnFigures(@TempDir Path folder) throws Exception {
        Rig cluster = new Rig(folder);
        cluster.startWorker(1).stop();
        Rig.Worker worker = cluster.startWorker(2);
        worker.start("bolt", 1, 1);
        cluster.runSeconds(1);
        try (Stream<Path> files = Files.list(folder)) {
            Files.writeString(files.findAny().orElseThrow(), "\1 torn at a power cut, perhaps");
        }
        cluster.restartNimbus();
        for (int length = 0; length < worker.lastReport.limit() / 2; length++) {
            ByteBuffer stump = ByteBuffer.allocate(length).put(worker.lastReport.slice(0, length));
            cluster.nimbus.accept(Rig.ID, worker.address, stump.flip());
            assertThat(cluster.executed(ALL_TIME)).isZero();
        }
        cluster.runSeconds(1);
        assertThat(cluster.executed(ALL_TIME)).isEqualTo(200);
    }

    @Test
    void aThousandIdleExecutorsReportSeldomAndLittleUntilOneWakes() {
        Rig.Worker worker = rig.startWorker(1);
        for (int task = 1; task <= 1000; task++) {
            worker.start("bolt", task, task).perSecond = 0;
        }
        rig.runSeconds(12);
        assertThat(rig.reports).isEqualTo(3);
        assertThat(worker.lastReport.remaining()).isLessThan(20_000);
        rig.runSeconds(1);
        worker.executors.get(0).perSecond = 1;
        rig.runSeconds(1);
        assertThat(rig.executed(TEN_SECONDS)).isEqualTo(1);
    }

    @Test
    void aStuckCallIsShownWhileItLastsAndIsAnErrorOnce() {
        FakeExecutor bolt = rig.startWorker(1).start("bolt", 3, 4);
        bolt.stick(true);
        rig.run(1, Duration.ofSeconds(6));
        assertThat(rig.component("bolt", ALL_TIME).get_stuck())
                .containsExactly(new StuckCall(3, 6, List.of("Sink.execute(Sink.java:12)")));
        rig.run(3, Duration.ofHours(1));
        assertThat(rig.errors)
                .containsExactly("bolt: Task 3 is stuck: one call of its code has run for 6 s"
                        + "\n\tat Sink.execute(Sink.java:12)");
        bolt.stick(false);
        rig.runSeconds(1);
        assertThat(rig.component("bolt", ALL_TIME).get_stuck()).isEmpty();
        for (int call = 0; call < 5; call++) {
            bolt.stick(true);
            rig.run(1, Duration.ofSeconds(6));
        }
        assertThat(rig.errors).hasSize(2);
    }
}
