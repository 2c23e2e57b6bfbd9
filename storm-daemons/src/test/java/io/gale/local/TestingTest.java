package io.gale.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.storm.Testing.readTuples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.Testing;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.AckFailMapTracker;
import org.apache.storm.testing.AckTracker;
import org.apache.storm.testing.CompleteTopologyParam;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.testing.IdentityBolt;
import org.apache.storm.testing.InProcessZookeeper;
import org.apache.storm.testing.MkTupleParam;
import org.apache.storm.testing.MockedSources;
import org.apache.storm.testing.TestAggregatesCounter;
import org.apache.storm.testing.TestEventLogSpout;
import org.apache.storm.testing.TestEventOrderCheckBolt;
import org.apache.storm.testing.TestGlobalCount;
import org.apache.storm.testing.TestPlannerSpout;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.testing.TrackedTopology;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.TupleUtils;
import org.junit.jupiter.api.Test;

/** What users' own tests count on. Nothing here polls: each assertion follows straight on the call that promises it. */
class TestingTest {
    private static final Fields WORD = new Fields("word");

    private final TopologyBuilder builder = new TopologyBuilder();
    private final Config conf = new Config();

    @Test
    void completeTopologyMocksSpoutsAndCapturesEveryStreamAcrossWorkers() throws Exception {
        builder.setSpout("words", new TestWordSpout(), 3);
        builder.setBolt("count", new TestWordCounter(), 4).fieldsGrouping("words", WORD);
        builder.setBolt("all", new TestGlobalCount()).globalGrouping("words");
        builder.setBolt("sum", new TestAggregatesCounter()).globalGrouping("count");
        conf.setNumWorkers(2);
        StormTopology topology = builder.createTopology();
        StormTopology before = topology.deepCopy();

        try (LocalCluster cluster = new LocalCluster()) {
            var results = Testing.completeTopology(cluster, topology, mocking("words", "a", "b", "a", "a"));

            assertThat(readTuples(results, "count"))
                    .containsExactlyInAnyOrder(List.of("a", 1), List.of("a", 2), List.of("a", 3), List.of("b", 1));
            assertThat(readTuples(results, "all")).containsExactly(List.of(1), List.of(2), List.of(3), List.of(4));
            assertThat(readTuples(results, "sum"))
                    .as("unanchored emits")
                    .hasSize(4)
                    .endsWith(List.of(4));
            assertThat(readTuples(results, "count", "other")).isEmpty();
            assertThat(readTuples(results, "nobody")).isEmpty();
            assertThat(cluster.getTopologySummaries()).isEmpty();
            assertThat(topology).isEqualTo(before);
        }
    }

    @Test
    void completeTopologyWaitsForASpoutThatEndsByItself() throws Exception {
        builder.setSpout("events", new TestEventLogSpout(101), 2);
        builder.setBolt("order", new TestEventOrderCheckBolt(), 2).fieldsGrouping("events", new Fields("source"));

        try (LocalCluster cluster = new LocalCluster()) {
            for (int run = 0; run < 2; run++) {
                var results = Testing.completeTopology(cluster, builder.createTopology());

                assertThat(readTuples(results, "events")).hasSize(101);
                assertThat(readTuples(results, "order")).isEmpty();
            }
        }
    }

    @Test
    void completeTopologyWaitsForTheCheckpointThatAcksAStatefulBoltsInput() throws Exception {
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("kept", new Remembering()).shuffleGrouping("words");
        conf.put(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 100);

        try (LocalCluster cluster = new LocalCluster()) {
            var results = Testing.completeTopology(cluster, builder.createTopology(), mocking("words", "a", "a"));

            assertThat(readTuples(results, "kept")).containsExactly(List.of(1), List.of(2));
        }
    }

    @Test
    void completeTopologySaysWhatIsWrongAndLeavesNothingRunning() throws Exception {
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("hold", new Holder()).shuffleGrouping("words");
        StormTopology topology = builder.createTopology();
        CompleteTopologyParam neverAcked = mocking("words", "a");
        neverAcked.setTimeoutMs(100);

        try (LocalCluster cluster = new LocalCluster()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Testing.completeTopology(cluster, topology))
                    .withMessageContaining("\"words\" never ends");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Testing.completeTopology(cluster, topology, mocking("wrods", "a")))
                    .withMessageContaining("the spouts are [words]");
            assertThatThrownBy(() -> Testing.completeTopology(cluster, topology, neverAcked))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("[words] to be acked or failed");
            assertThatThrownBy(() -> Testing.completeTopology(cluster, topology, mocking("words", Holder.POISON)))
                    .isInstanceOf(AssertionError.class)
                    .hasRootCauseMessage(Holder.POISON);
            assertThat(cluster.getTopologySummaries()).isEmpty();
        }
    }

    @Test
    void completeTopologyMovesSimulatedTimeForABoltThatWaitsForATick() {
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("hold", new Holder())
                .shuffleGrouping("words")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 20);

        Testing.withSimulatedTimeLocalCluster(cluster -> {
            var results = Testing.completeTopology(cluster, builder.createTopology(), mocking("words", "a", "b"));

            assertThat(readTuples(results, "hold")).containsExactly(List.of(2));
            assertThat(Time.currentTimeSecs()).isEqualTo(20);
        });
        assertThat(Time.isSimulating()).isFalse();
    }

    @Test
    void aTreeTimesOutByTheSimulatedClock() throws Exception {
        AckFailMapTracker verdicts = new AckFailMapTracker();
        FeederSpout feeder = new FeederSpout(WORD);
        feeder.setAckFailDelegate(verdicts);
        builder.setSpout("words", feeder);
        builder.setBolt("hold", new Holder()).shuffleGrouping("words");
        conf.setNumWorkers(2);
        conf.setMessageTimeoutSecs(10);
        conf.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);

        try (LocalCluster cluster =
                new LocalCluster.Builder().withSimulatedTime().build()) {
            cluster.submitTopology("timeouts", conf, builder.createTopology());
            feeder.feed(new Values("a"), 1);
            cluster.advanceClusterTime(5);
            feeder.feed(new Values("b"), 2);

            cluster.advanceClusterTime(5);
            assertThat(verdicts.isFailed(1)).isFalse();
            cluster.advanceClusterTime(2);
            assertThat(verdicts.isFailed(1)).isTrue();
            assertThat(verdicts.isFailed(2)).isFalse();
            cluster.advanceClusterTime(20, 10);
            assertThat(verdicts.isFailed(2)).isTrue();
        }
    }

    @Test
    void ticksAndSleepsFollowTheSimulatedClock() throws Exception {
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("hold", new Holder())
                .shuffleGrouping("words")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 3);
        var captured = Testing.captureTopology(builder.createTopology());

        try (LocalCluster cluster =
                new LocalCluster.Builder().withSimulatedTime().build()) {
            cluster.submitTopology("ticks", conf, captured.topology);
            cluster.advanceClusterTime(8);

            assertThat(readTuples(captured.capturer.getResults(), "hold")).hasSize(2);
            assertThat(readTuples(captured.capturer.getResults(), "words"))
                    .as("one for each step")
                    .hasSize(8);
        }
    }

    @Test
    void aKillWaitsByTheSimulatedClock() throws Exception {
        builder.setSpout("idle", new TestPlannerSpout(true));
        conf.setMessageTimeoutSecs(600);

        try (LocalCluster cluster =
                new LocalCluster.Builder().withSimulatedTime().build()) {
            cluster.submitTopology("doomed", conf, builder.createTopology());
            cluster.killTopology("doomed");

            cluster.advanceClusterTime(599, 599);
            assertThat(cluster.getTopologySummaries()).hasSize(1);
            cluster.advanceClusterTime(1);
            assertThat(cluster.getTopologySummaries()).isEmpty();
        }
    }

    @Test
    void aSpoutThatNeverStopsDoesNotStopTime() throws Exception {
        builder.setSpout("words", () -> "again");
        builder.setBolt("same", new IdentityBolt(WORD)).shuffleGrouping("words");
        conf.setMaxSpoutPending(1);

        try (LocalCluster cluster =
                new LocalCluster.Builder().withSimulatedTime().build()) {
            cluster.submitTopology("endless", conf, builder.createTopology());
            cluster.advanceClusterTime(3);

            assertThat(Time.currentTimeSecs()).isEqualTo(3);
        }
    }

    @Test
    void trackedWaitReturnsOnceAllThatFollowsATupleIsOver() {
        AckTracker acks = new AckTracker();
        FeederSpout feeder = new FeederSpout(WORD);
        feeder.setAckFailDelegate(acks);
        builder.setSpout("words", feeder);
        builder.setBolt("both", new IdentityBolt(WORD), 2).allGrouping("words");
        builder.setBolt("count", new TestWordCounter()).shuffleGrouping("both");
        conf.setNumWorkers(2);

        Testing.withTrackedCluster(cluster -> {
            TrackedTopology tracked = Testing.mkTrackedTopology(cluster, builder.createTopology());
            cluster.submitTopology("tracked", conf, tracked.getTopology());
            for (int fed = 1; fed <= 20; fed++) {
                feeder.feed(new Values("a"));
                tracked.trackedWait();

                assertThat(acks.getNumAcks()).isEqualTo(fed);
                assertThat(tracked.globalAmt("processed")).isEqualTo(4 * fed);
                assertThat(tracked.globalAmt("transferred")).isEqualTo(4 * fed);
            }
            assertThatThrownBy(() -> tracked.trackedWait(1, 20))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("21 tuples in all");
        });
    }

    @Test
    void aKilledSupervisorsExecutorsMove() throws Exception {
        builder.setSpout("idle", new TestPlannerSpout(true), 2);
        conf.setNumWorkers(2);

        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("moved", conf, builder.createTopology());
            cluster.waitForIdle();
            cluster.killSupervisor("supervisor-0");
            cluster.waitForIdle();

            assertThat(cluster.getClusterInfo().get_supervisors())
                    .extracting(SupervisorSummary::get_supervisor_id)
                    .containsExactly("supervisor-1");
            assertThat(cluster.getTopologyInfoByName("moved").get_executors())
                    .hasSize(4)
                    .allMatch(executor -> executor.get_port() >= 1027);
        }
    }

    @Test
    void ownersAreAddedUp() throws Exception {
        builder.setSpout("idle", new TestPlannerSpout(true), 2);

        try (LocalCluster cluster = new LocalCluster()) {
            for (String name : List.of("a", "b")) {
                cluster.submitTopology(name, Map.of("topology.submitter.user", "shop"), builder.createTopology());
            }
            cluster.waitForIdle();

            assertThat(cluster.getOwnerResourceSummaries(null)).singleElement().satisfies(shop -> {
                assertThat(shop.get_owner()).isEqualTo("shop");
                assertThat(shop.get_total_tasks()).isEqualTo(6);
            });
            assertThat(cluster.getOwnerResourceSummaries("nobody").get(0).get_total_topologies())
                    .isZero();
        }
    }

    @Test
    void aNimbusDaemonIsReachedOnItsPort() throws Exception {
        LocalCluster.Builder listening =
                new LocalCluster.Builder().withNimbusDaemon().withDaemonConf(Config.NIMBUS_THRIFT_PORT, 0);
        try (LocalCluster cluster = listening.build();
                NimbusClient client = NimbusClient.getConfiguredClient(cluster.getDaemonConf())) {
            assertThat(client.isLocal).isFalse();
            assertThat(client.getClient().getLeader().get_port()).isEqualTo(cluster.getThriftServerPort());
        }
    }

    @Test
    void anInProcessZooKeeperServes() throws Exception {
        try (InProcessZookeeper zooKeeper = new InProcessZookeeper();
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), (int) zooKeeper.getPort())) {
            socket.getOutputStream().write("srvr".getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("Mode: standalone");
        }
    }

    @Test
    void aTestTupleHasStormsDefaults() {
        Tuple plain = Testing.testTuple(new Values("a", 2));
        MkTupleParam param = new MkTupleParam();
        param.setStream("s");
        param.setFields("word");

        assertThat(plain.getSourceGlobalStreamId()).isEqualTo(new GlobalStreamId("component", "default"));
        assertThat(plain.getIntegerByField("field2")).isEqualTo(2);
        assertThat(Testing.testTuple(new Values("a"), param).getStringByField("word"))
                .isEqualTo("a");
        assertThat(Testing.multiseteq(List.of(1, 2, 1), List.of(1, 1, 2))).isTrue();
        assertThat(Testing.multiseteq(List.of(1, 2, 1), List.of(1, 2, 2))).isFalse();
    }

    private CompleteTopologyParam mocking(String spout, String... words) {
        MockedSources sources = new MockedSources();
        sources.addMockData(spout, Arrays.stream(words).map(Values::new).toArray(Values[]::new));
        CompleteTopologyParam param = new CompleteTopologyParam();
        param.setMockedSources(sources);
        param.setStormConf(conf);
        return param;
    }

    /** Holds its inputs until a tick, and then emits how many they were and acks them. */
    private static final class Holder extends BaseRichBolt {
        static final String POISON = "poison";

        private final List<Tuple> held = new ArrayList<>();
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void execute(Tuple input) {
            if (TupleUtils.isTick(input)) {
                collector.emit(new Values(held.size()));
                held.forEach(collector::ack);
                held.clear();
            } else if (input.getString(0).equals(POISON)) {
                throw new IllegalStateException(POISON);
            } else {
                held.add(input);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("count"));
        }
    }

    /** Emits how often it has had each word. */
    private static final class Remembering extends BaseStatefulBolt<KeyValueState<String, Integer>> {
        private transient KeyValueState<String, Integer> counts;
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void initState(KeyValueState<String, Integer> state) {
            counts = state;
        }

        @Override
        public void execute(Tuple input) {
            int count = counts.get(input.getString(0), 0) + 1;
            counts.put(input.getString(0), count);
            collector.emit(input, new Values(count));
            collector.ack(input);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("count"));
        }
    }
}
