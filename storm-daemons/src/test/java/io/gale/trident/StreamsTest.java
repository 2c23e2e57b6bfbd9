package io.gale.trident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.LocalDRPC;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.operation.builtin.FilterNull;
import org.apache.storm.trident.operation.builtin.FirstN;
import org.apache.storm.trident.operation.builtin.MapGet;
import org.apache.storm.trident.operation.builtin.Sum;
import org.apache.storm.trident.operation.builtin.TupleCollectionGet;
import org.apache.storm.trident.spout.RichSpoutBatchExecutor;
import org.apache.storm.trident.testing.CountAsAggregator;
import org.apache.storm.trident.testing.FeederCommitterBatchSpout;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.trident.testing.Split;
import org.apache.storm.trident.testing.TuplifyArgs;
import org.apache.storm.trident.windowing.config.TumblingDurationWindow;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the random graphs leave out: DRPC, the other spouts, and windows by the clock. */
class StreamsTest {
    private static final Fields WORD = new Fields("word");
    private static final Fields COUNT = new Fields("count");
    private static final Fields ARGS = new Fields("args");

    @AutoClose
    static LocalCluster cluster;

    @AutoClose
    static LocalDRPC drpc;

    private final World world = new World();
    private final TridentTopology topology = new TridentTopology();

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster.Builder().withPortsPerSupervisor(6).build();
        drpc = new LocalDRPC();
    }

    @Test
    void callsQueryWhatWasFed() throws Exception {
        FeederCommitterBatchSpout feeder = new FeederCommitterBatchSpout(List.of("line"));
        TridentState counts = topology.newStream(world.id, feeder)
                .each(new Fields("line"), new Split(), WORD)
                .parallelismHint(2)
                .groupBy(WORD)
                .persistentAggregate(new MemoryMapState.Factory(), new Count(), COUNT)
                .parallelismHint(3);
        topology.newDRPCStream("sum", drpc)
                .each(ARGS, new Split(), WORD)
                .groupBy(WORD)
                .stateQuery(counts, WORD, new MapGet(), COUNT)
                .each(COUNT, new FilterNull())
                .aggregate(COUNT, new Sum(), new Fields("sum"))
                .parallelismHint(2);
        topology.newDRPCStream("top", drpc)
                .broadcast()
                .stateQuery(counts, new TupleCollectionGet(), new Fields("word", "count"))
                .project(new Fields("word", "count"))
                .applyAssembly(new FirstN(2, "count", true));

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            assertThat(drpc.execute("sum", "a")).isEqualTo("[[0]]");
            feeder.feed(List.of(new Values("a b a"), new Values("c a")));
            feeder.feed(List.of(new Values("b")));
            assertThat(drpc.execute("sum", "a absent b")).isEqualTo("[[5]]");
            assertThat(drpc.execute("top", "")).isEqualTo("[[\"a\",3],[\"b\",2]]");
        }
    }

    @Test
    void aCallMayWriteAStateAndIsToldWhyItFailed() throws Exception {
        topology.newDRPCStream("add", drpc)
                .each(ARGS, new TuplifyArgs(), new Fields("word", "n"))
                .groupBy(WORD)
                .persistentAggregate(new MemoryMapState.Factory(), new Fields("n"), new Sum(), COUNT)
                .newValuesStream();

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            assertThat(drpc.execute("add", "[[\"a\",2],[\"a\",3]]")).isEqualTo("[[\"a\",5]]");
            assertThatThrownBy(() -> drpc.execute("add", "7")).hasMessageContaining("a JSON list of lists");
            assertThat(drpc.execute("add", "[[\"a\",1]]")).isEqualTo("[[\"a\",6]]");
            assertThat(drpc.execute("add", "[]")).isEqualTo("[]");
        }
    }

    @Test
    void aPlainSpoutsIdsAreFailedOnARetryAndAckedOnACommit() throws Exception {
        String id = world.id;
        world.trap("3", () -> {
            throw new FailedException();
        });
        topology.newStream(id, new Replaying(id))
                .peek(tuple -> World.of(id).risk(tuple.get(0).toString(), 1));
        Config conf = Topologies.conf();
        conf.put(RichSpoutBatchExecutor.MAX_BATCH_SIZE_CONF, 2);

        try (var running = cluster.submitTopology(id, conf, topology.build())) {
            Topologies.soon().until(() -> world.events("ack ").count() >= 6);
        }
        assertThat(world.events("ack ")).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
        assertThat(world.events("fail ")).contains("3", "4").doesNotContain("1", "2");
    }

    @Test
    void windowsByTheClockHoldEachTupleOnceThroughRetries() throws Exception {
        Topologies.fill(world, "a", 200);
        world.misbehave(1, 6, 0);
        topology.newStream(world.id, new Logs.Transactional(world.id))
                .window(
                        TumblingDurationWindow.of(BaseWindowedBolt.Duration.of(20)),
                        new Fields("n"),
                        new CountAsAggregator(),
                        COUNT)
                .persistentAggregate(Stores.opaque(world, "total"), COUNT, new Sum(), new Fields("total"));

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            Topologies.soon().until(() -> world.counts("total").getOrDefault("all", 0L) >= 200);
        }
        assertThat(world.counts("total")).containsEntry("all", 200L);
        assertThat(world.faultsDealt).hasValue(6);
    }

    /** Emits 1 to 6, and each again if it fails. */
    private static final class Replaying extends BaseRichSpout {
        private final String world;
        private final Queue<Object> due = new ArrayDeque<>(List.of(1, 2, 3, 4, 5, 6));
        private transient SpoutOutputCollector collector;

        Replaying(String world) {
            this.world = world;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            Object next = due.poll();
            if (next != null) {
                collector.emit(new Values(next), next);
            }
        }

        @Override
        public void ack(Object id) {
            World.of(world).events.add("ack " + id);
        }

        @Override
        public void fail(Object id) {
            World.of(world).events.add("fail " + id);
            due.add(id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }
}
