package io.gale.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.ConfigFiles;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.Figures;
import io.gale.generated.RebalancePhase;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.Verdict;
import io.gale.text.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Statistics of real engines, through a real Nimbus and supervisor in this JVM. */
class LiveStatisticsTest {
    private static final AtomicInteger emitted = new AtomicInteger();
    private static final Semaphore gate = new Semaphore(0);
    private static volatile int limit;
    private static volatile Runnable work;

    private InProcessCluster cluster;
    private Control.Iface nimbus;

    private static final class Source extends BaseRichSpout {
        private transient SpoutOutputCollector collector;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
            collector = out;
        }

        @Override
        public void nextTuple() {
            for (int burst = 0; burst < 10 && emitted.get() < limit; burst++) {
                int number = emitted.getAndIncrement();
                collector.emit(new Values(number), number);
            }
            Utils.sleep(1);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("number"));
        }
    }

    /** Fails every tenth number. */
    private static final class Sink extends BaseBasicBolt {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            work.run();
            if (input.getInteger(0) % 10 == 9) {
                throw new FailedException();
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    @BeforeEach
    void submit() throws IOException, TException {
        emitted.set(0);
        limit = 0;
        work = () -> {};
        cluster = new InProcessCluster(ConfigFiles.defaults(), false);
        cluster.addSupervisor(List.of(1, 2, 3));
        nimbus = cluster.nimbus();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source());
        builder.setBolt("sink", new Sink(), 2).setNumTasks(6).fieldsGrouping("source", new Fields("number"));
        var conf =
                Map.of("topology.workers", 2, "topology.max.spout.pending", 200, "topology.message.timeout.secs", 600);
        nimbus.submitTopology("live", null, Json.write(conf), builder.createTopology());
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void countsAreExactThroughRebalancesUnderLoad() throws Exception {
        limit = Integer.MAX_VALUE;
        for (int[] shape : new int[][] {{3, 6}, {1, 1}, {2, 4}}) {
            int before = emitted.get();
            await().until(() -> emitted.get() > before + 500);
            RebalanceOptions options = new RebalanceOptions();
            options.set_num_workers(shape[0]);
            options.set_num_executors(Map.of("sink", shape[1]));
            rebalance(options);
        }
        limit = (emitted.get() / 1000 + 5) * 1000;
        long total = limit;

        await().untilAsserted(() -> {
            Figures source = component("source").get_figures();
            assertThat(source.get_emitted().get_total()).isEqualTo(total);
            assertThat(source.get_transferred().get_total()).isEqualTo(total);
            assertThat(source.get_acked().get_total()).isEqualTo(total / 10 * 9);
            assertThat(source.get_failed().get_total()).isEqualTo(total / 10);
            assertThat(source.get_pending()).isZero();
            assertThat(source.get_complete().get_p50_ms()).isPositive();
            Figures sink = component("sink").get_figures();
            assertThat(sink.get_executed().get_total()).isEqualTo(total);
            assertThat(sink.get_acked().get_total()).isEqualTo(total / 10 * 9);
            assertThat(sink.get_failed().get_total()).isEqualTo(total / 10);
            assertThat(executedForStormsClients()).isEqualTo(total);
        });
    }

    @Test
    void aSlowBoltIsNamedWithARebalanceThatNimbusAccepts() throws Exception {
        work = () -> Utils.sleep(10);
        limit = Integer.MAX_VALUE;

        Bottleneck slow = await().until(this::bottleneck, found -> found.get_verdict() == Verdict.NEEDS_EXECUTORS);

        assertThat(slow.get_command()).isEqualTo("storm rebalance live -e sink=4");
        rebalance(slow.get_rebalance());
        assertThat(component("sink").get_num_executors()).isEqualTo(4);
    }

    @Test
    void aStuckBoltShowsItsStackAmongTheErrors() throws Exception {
        work = gate::acquireUninterruptibly;
        limit = 1;
        try {
            await().until(() -> bottleneck().get_verdict() == Verdict.STUCK);
            assertThat(component("sink").get_stuck().get(0).get_stack())
                    .anyMatch(frame -> frame.contains("Sink.execute"));
        } finally {
            gate.release();
        }
        await().until(() -> component("sink").get_stuck().isEmpty());
        assertThat(nimbus.getTopologyInfoByName("live").get_errors().get("sink"))
                .singleElement()
                .satisfies(error -> assertThat(error.get_error()).contains("is stuck", "Sink.execute"));
    }

    private void rebalance(RebalanceOptions options) throws TException {
        nimbus.rebalance("live", options);
        await().until(() -> nimbus.getRebalanceProgress("live").get_phase() == RebalancePhase.DONE);
    }

    private Bottleneck bottleneck() throws TException {
        return nimbus.getTopologyStatistics("live", StatisticsWindow.TEN_SECONDS, false)
                .get_bottleneck();
    }

    private ComponentFigures component(String id) throws TException {
        return nimbus.getTopologyStatistics("live", StatisticsWindow.ALL_TIME, false).get_components().stream()
                .filter(component -> component.get_id().equals(id))
                .findAny()
                .orElseThrow();
    }

    private long executedForStormsClients() throws TException {
        return nimbus.getTopologyInfoByName("live").get_executors().stream()
                .filter(executor -> executor.get_component_id().equals("sink") && executor.is_set_stats())
                .map(ExecutorSummary::get_stats)
                .map(stats -> stats.get_specific().get_bolt().get_executed().get(":all-time"))
                .mapToLong(byStream -> byStream.getOrDefault(new GlobalStreamId("source", "default"), 0L))
                .sum();
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofSeconds(60));
    }
}
