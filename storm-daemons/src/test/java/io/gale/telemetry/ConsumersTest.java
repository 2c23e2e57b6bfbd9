package io.gale.telemetry;

import static io.gale.telemetry.Rig.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.storm.Config;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.metric.api.IMetricsConsumer;
import org.apache.storm.metric.api.IMetricsConsumer.DataPoint;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConsumersTest {
    private static final List<Point> POINTS = new CopyOnWriteArrayList<>();
    private static volatile CountDownLatch gate;

    private Rig rig;

    private record Point(
            Object consumer, String component, int task, int port, long at, int secs, String name, Object value) {}

    /** Keeps what it is given, once the gate is open. */
    public static final class Keeper implements IMetricsConsumer {
        private Object argument;

        @Override
        public void prepare(Map<String, Object> conf, Object argument, TopologyContext context, IErrorReporter errors) {
            this.argument = argument;
        }

        @Override
        public void handleDataPoints(TaskInfo from, Collection<DataPoint> points) {
            try {
                gate.await();
            } catch (InterruptedException e) {
                return;
            }
            points.forEach(point -> POINTS.add(new Point(
                    argument,
                    from.srcComponentId,
                    from.srcTaskId,
                    from.srcWorkerPort,
                    from.timestamp,
                    from.updateIntervalSecs,
                    point.name,
                    point.value)));
            if ("throws".equals(argument)) {
                throw new IllegalStateException("The backend is down");
            }
        }

        @Override
        public void cleanup() {}
    }

    @BeforeEach
    void start() throws Exception {
        POINTS.clear();
        gate = new CountDownLatch(0);
        rig = new Rig();
    }

    @AfterEach
    void stop() throws Exception {
        rig.close();
    }

    @Test
    void eachBucketOfEachTaskReachesAConsumerInAnotherWorker() throws Exception {
        rig.conf.setNumWorkers(2);
        rig.conf.registerMetricsConsumer(Keeper.class, "only", 1);
        rig.submit();
        rig.feed("a", "b", "a");
        rig.cluster.advanceClusterTime(Measured.BUCKET_SECS);
        rig.feed("b");
        rig.cluster.advanceClusterTime(Measured.BUCKET_SECS);

        patiently().until(() -> named("words").size() == 4);
        assertThat(named("words")).extracting(Point::value).containsExactly(3L, 3L, 1L, 1L);
        assertThat(named("words")).extracting(Point::at).containsExactly(5L, 5L, 10L, 10L);
        assertThat(named("words").stream().map(Point::port).distinct()).hasSize(2);
        assertThat(named("by-word").get(0).value()).isEqualTo(Map.of("a", 2L, "b", 1L));
        assertThat(named("on-own-thread")).extracting(Point::value).containsOnly(true);
        assertThat(POINTS).extracting(Point::name).containsOnly("words", "by-word", "on-own-thread");
        assertThat(POINTS).allMatch(point -> point.component().equals("measured") && point.secs() == 5);
    }

    @Test
    void theV2TickSendsDropwizardAndBuiltInMetricsUnderStormsNames() throws Exception {
        rig.conf.setNumWorkers(2);
        rig.conf.registerMetricsConsumer(Keeper.class);
        rig.conf.put(Config.TOPOLOGY_ENABLE_V2_METRICS_TICK, true);
        rig.conf.put(Config.TOPOLOGY_V2_METRICS_TICK_INTERVAL_SECONDS, 2);
        rig.submit();
        rig.feed("four", "four");
        rig.cluster.advanceClusterTime(2);

        patiently().untilAsserted(() -> {
            assertThat(values("letters")).containsExactly(8L, 8L);
            assertThat(values("lengths.p99")).as("not divided as if a duration").containsExactly(4.0, 4.0);
            assertThat(values("calls.mean")).containsExactly(250.0, 250.0);
            assertThat(values("calls.count")).containsExactly(2L, 2L);
            assertThat(values("__execute-count-words:default")).containsExactly(2L, 2L);
            assertThat(values("__transfer-count-default")).containsExactlyInAnyOrder(4L, 0L, 0L);
            assertThat(values("__ack-count-default")).containsExactly(2L);
            assertThat((Double) values("__complete-latency-default").get(0)).isPositive();
            assertThat(named("memory.heap.used")).extracting(Point::task).containsExactly(-1, -1);
        });
        assertThat(named("text")).isEmpty();
    }

    @Test
    void eachRegistrationHasItsOwnComponentAndChoiceOfPoints() throws Exception {
        rig.conf.put(
                Config.TOPOLOGY_METRICS_CONSUMER_REGISTER,
                List.of(
                        registration(
                                "white",
                                Map.of(
                                        "whitelist",
                                        List.of("^by-.*/a"),
                                        "expandMapType",
                                        true,
                                        "metricNameSeparator",
                                        "/")),
                        registration("black", Map.of("blacklist", List.of("by", "own")))));
        rig.submit();
        rig.feed("a", "b");
        rig.cluster.advanceClusterTime(Measured.BUCKET_SECS);

        patiently()
                .untilAsserted(() -> assertThat(POINTS)
                        .extracting(point -> point.consumer() + " " + point.name())
                        .containsExactlyInAnyOrder("white by-word/a", "white by-word/a", "black words", "black words"));
        String id = "__metrics_" + Keeper.class.getName();
        assertThat(rig.cluster.getTopologyInfoByName(Rig.NAME).get_executors())
                .extracting(ExecutorSummary::get_component_id)
                .contains(id, id + "#2");
        assertThat(rig.cluster.getUserTopology(rig.id()).get_bolts()).containsOnlyKeys("measured");
    }

    @Test
    void aRegistrationThatCannotBeFollowedIsRefusedAtSubmit() {
        Map<Map<String, Object>, String> faults = Map.of(
                Map.of("whitelist", List.of("(")), "Unclosed group",
                Map.of("whitelist", List.of("a"), "blacklist", List.of("b")), "Keep one of them",
                Map.of("parallelism.hint", 0), "must be 1 or more");
        faults.forEach((options, message) -> {
            rig.conf.put(Config.TOPOLOGY_METRICS_CONSUMER_REGISTER, List.of(registration("bad", options)));

            assertThatThrownBy(rig::submit)
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessageContaining(message);
        });
    }

    @Test
    void aConsumerThatHangsHoldsNothingBackAndKeepsTheNewestBuckets() throws Exception {
        gate = new CountDownLatch(1);
        rig.conf.put(
                Config.TOPOLOGY_METRICS_CONSUMER_REGISTER,
                List.of(registration("slow", Map.of("max.retain.metric.tuples", 2))));
        rig.submit();
        rig.cluster.advanceClusterTime(6 * Measured.BUCKET_SECS, Measured.BUCKET_SECS);
        gate.countDown();

        patiently()
                .untilAsserted(
                        () -> assertThat(named("words")).extracting(Point::at).containsExactly(5L, 30L, 30L));
    }

    @Test
    void aMetricOrAConsumerThatThrowsIsReportedAndStopsNothing() throws Exception {
        rig.conf.registerMetricsConsumer(Keeper.class, "throws", 1);
        rig.conf.put("broken", true);
        rig.submit();
        rig.cluster.advanceClusterTime(2 * Measured.BUCKET_SECS, Measured.BUCKET_SECS);

        patiently().until(() -> named("words").size() == 4);
        rig.awaitError("measured", "The metric broken cannot be read");
        rig.awaitError("__metrics_" + Keeper.class.getName(), "The backend is down");
    }

    @Test
    void aTaskThatMovesSendsItsUnfinishedBucket() throws Exception {
        rig.conf.registerMetricsConsumer(Keeper.class);
        rig.submit();
        rig.feed("a", "b");
        RebalanceOptions merge = new RebalanceOptions();
        merge.put_to_num_executors("measured", 1);
        rig.cluster.rebalance(Rig.NAME, merge);

        patiently().untilAsserted(() -> assertThat(values("words")).containsExactly(2L, 2L));
    }

    private static Map<String, Object> registration(String argument, Map<String, Object> options) {
        return Utils.merge(Map.of("class", Keeper.class.getName(), "argument", argument), options);
    }

    private static List<Point> named(String name) {
        return POINTS.stream().filter(point -> point.name().equals(name)).toList();
    }

    private static List<Object> values(String name) {
        return named(name).stream().map(Point::value).toList();
    }
}
