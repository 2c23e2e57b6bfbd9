package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.apache.storm.bolt.JoinBolt;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowedBoltTest extends OnLocalCluster {
    private final TopologyBuilder builder = new TopologyBuilder();
    private final Feed feed = new Feed();

    @Test
    void clockWindowsHoldEachTupleOnceAndRunOnTheTasksOwnThread() throws Exception {
        Names names = new Names();
        Hold sink = run(names.withTumblingWindow(Duration.of(20)), Hold.acking());
        for (int round = 1; round <= 3; round++) {
            int total = 500 * round;
            feed.giveNumbers(total - 500, total);
            eventually(() -> assertThat(feed.acked()).hasSize(total));
        }

        assertThat(sink.values(3).stream().<Object>flatMap(window -> ((List<?>) window).stream()))
                .containsExactlyElementsOf(numbers(0, 1500));
        assertThat(names.threads.get()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 100})
    void aWindowsInputsShareTheFateOfItsOutputAndOfNoOther(int size) throws Exception {
        conf.put(Config.TOPOLOGY_WORKERS, 3);
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, 1);
        Hold sink = run(new Names().withTumblingWindow(Count.of(size)), Hold.unacked());
        feed.giveNumbers(0, 3 * size);
        List<Hold.Held> results = sink.inputs(3);
        assertThat(results.get(0).tuple().getMessageId().getAnchors()).hasSize(size == 3 ? 3 : 1);

        results.get(2).ack();
        results.get(1).fail();
        eventually(() -> {
            assertThat(feed.acked()).containsExactlyInAnyOrderElementsOf(numbers(2 * size, 3 * size));
            assertThat(feed.failed()).containsExactlyInAnyOrderElementsOf(numbers(size, 2 * size));
        });
        results.get(0).ack();
        eventually(() -> assertThat(feed.acked()).hasSize(2 * size));
    }

    @Test
    void tuplesThatWaitInOneWindowAfterAnotherOutliveTheTimeoutAndTicksEnterNone() throws Exception {
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 3);
        conf.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        Hold sink = Hold.acking();
        Feed witness = new Feed();
        builder.setSpout("feed", feed);
        builder.setBolt("first", new Names().withTumblingWindow(Count.of(10))).shuffleGrouping("feed");
        builder.setBolt("second", new Names().withTumblingWindow(Count.of(2))).shuffleGrouping("first");
        builder.setBolt("sink", sink).shuffleGrouping("second");
        Hold forgetful = Hold.unacked();
        builder.setSpout("witness", witness);
        builder.setBolt("forgetful", forgetful).shuffleGrouping("witness");
        submit(builder.createTopology());

        feed.giveNumbers(0, 15);
        witness.give("first", 0);
        forgetful.inputs(1);
        witness.give("a moment later", 0);
        eventually(() -> assertThat(witness.failed()).hasSize(2));
        feed.giveNumbers(15, 20);

        eventually(() -> assertThat(feed.acked().size() + feed.failed().size()).isEqualTo(20));
        assertThat(feed.failed()).isEmpty();
        assertThat(sink.values(1)).containsExactly(List.of(numbers(0, 10), numbers(10, 20)));
    }

    @Test
    void aWindowThatHoldsAllThatItsSpoutMayEmitSaysSoAndLetsGo() throws Exception {
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 1);
        conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 5);
        Hold sink = run(inEventTime(6), Hold.acking());
        feed.giveNumbers(1, 8);

        assertThat(sink.values(1)).containsExactly(numbers(1, 7));
        eventually(() -> assertThat(errors()).anyMatch(error -> error.contains(Config.TOPOLOGY_MAX_SPOUT_PENDING)));
    }

    @Test
    void aFastUpstreamTaskDoesNotMakeTheTuplesOfASlowOneLate() throws Exception {
        conf.put("gale.window.idle.task.secs", 0);
        Hold sink = Hold.acking();
        Hold clock = Hold.acking();
        builder.setSpout("feed", feed, 2);
        builder.setBolt("windows", inEventTime(10)).shuffleGrouping("feed");
        builder.setBolt("sink", sink).shuffleGrouping("windows");
        builder.setBolt("seen", clock).shuffleGrouping("feed");
        submit(builder.createTopology());

        feed.give(0, "fast", 5);
        feed.give(0, "far ahead", 1000);
        clock.inputs(2);
        for (int window = 1; window <= 3; window++) {
            feed.give(1, "slow " + window, 10L * window + 1);
            sink.inputs(window);
        }

        assertThat(sink.values(3)).containsExactly(List.of("fast"), List.of("slow 1"), List.of("slow 2"));
    }

    @Test
    void aTaskAndAStreamThatSendNothingDoNotStopTimeAndTheirLossIsReported() throws Exception {
        conf.put("gale.window.idle.task.secs", 1);
        conf.put("gale.window.idle.stream.secs", 1);
        Feed silent = new Feed();
        Hold sink = Hold.acking();
        builder.setSpout("feed", feed, 2);
        builder.setSpout("silent", silent);
        builder.setBolt("windows", inEventTime(10)).shuffleGrouping("feed").shuffleGrouping("silent");
        builder.setBolt("sink", sink).shuffleGrouping("windows");
        submit(builder.createTopology());

        feed.give("a", 5);
        feed.give("at the very end", 20);
        assertThat(sink.values(2)).containsExactly(List.of("a"), List.of("at the very end"));

        silent.give("late", 1);
        eventually(() -> assertThat(errors()).anyMatch(error -> error.contains("'silent' was silent")));
    }

    @Test
    void aLateTupleReachesEveryWorkerWithItsFieldsAndSource() throws Exception {
        conf.put(Config.TOPOLOGY_WORKERS, 2);
        Hold late = Hold.acking();
        builder.setBolt("late", late, 2).allGrouping("windows", "stragglers");
        Hold sink = run(inEventTime(10).withLateTupleStream("stragglers"), Hold.acking());
        feed.give("a", 5);
        feed.give("b", 25);
        sink.inputs(1);

        feed.give("z", 3);

        assertThat(late.inputs(2)).allSatisfy(input -> {
            Tuple tuple = (Tuple) input.tuple().getValueByField("late_tuple");
            assertThat(tuple.getValues()).containsExactly("z", 3L);
            assertThat(tuple.getLongByField("time")).isEqualTo(3);
            assertThat(tuple.getSourceComponent()).isEqualTo("feed");
        });
        eventually(() -> assertThat(feed.acked()).containsExactlyInAnyOrder("a", "z"));
    }

    @Test
    void aJoinKeepsItsMatchesWhenOneInputIsAhead() throws Exception {
        Feed orders = new Feed();
        Hold seen = Hold.acking();
        Hold sink = Hold.acking();
        builder.setSpout("users", feed);
        builder.setSpout("orders", orders);
        builder.setBolt("seen", seen).shuffleGrouping("users");
        builder.setBolt(
                        "join",
                        new JoinBolt("users", "name")
                                .leftJoin("orders", "name", "users")
                                .select("name, orders:time")
                                .withTumblingWindow(Duration.of(10))
                                .withTimestampField("time"))
                .globalGrouping("users")
                .globalGrouping("orders");
        builder.setBolt("sink", sink).shuffleGrouping("join");
        submit(builder.createTopology());
        feed.give("buyer", 1);
        feed.give("visitor", 2);
        feed.give("far ahead", 1000);
        seen.inputs(3);

        orders.give("buyer", 7);
        orders.give("next", 11);

        assertThat(sink.rows(2)).containsExactly(new Values("buyer", 7L), new Values("visitor", null));
    }

    @Test
    void whatABoltThrowsInAClockWindowIsReportedWithoutMoreInput() throws Exception {
        run(new Names().withTumblingWindow(Duration.of(20)), Hold.acking());
        feed.give(Names.POISON, 0);

        eventually(() -> assertThat(errors()).anyMatch(error -> error.contains(Names.POISON)));
    }

    @Test
    void aRebalanceKeepsTheOpenWindowOfATaskThatStaysAndFailsThatOfOneThatMoves() throws Exception {
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 600);
        Hold kept = Hold.acking();
        Feed other = new Feed();
        Hold moved = Hold.acking();
        builder.setSpout("other", other);
        builder.setBolt("moves", new Names().withTumblingWindow(Count.of(10)))
                .setNumTasks(2)
                .globalGrouping("other");
        builder.setBolt("moved", moved).shuffleGrouping("moves");
        run(new Names().withTumblingWindow(Count.of(10)), kept);
        feed.giveNumbers(0, 15);
        other.giveNumbers(0, 15);
        eventually(() -> assertThat(feed.acked().size() + other.acked().size()).isEqualTo(20));

        RebalanceOptions options = new RebalanceOptions();
        options.set_num_executors(Map.of("moves", 2));
        cluster.rebalance(TOPOLOGY, options);

        eventually(() -> assertThat(other.failed()).containsExactlyInAnyOrderElementsOf(numbers(10, 15)));
        feed.giveNumbers(15, 20);
        assertThat(kept.values(2)).containsExactly(numbers(0, 10), numbers(10, 20));
        assertThat(moved.values(1)).containsExactly(numbers(0, 10));
        assertThat(feed.failed()).isEmpty();
    }

    @Test
    void aWindowThatCannotFillIsRefusedAtTheSubmit() {
        assertThatThrownBy(() -> run(new Names().withTumblingWindow(Duration.seconds(16)), Hold.acking()))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContainingAll("\"windows\"", Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS);
    }

    private static BaseWindowedBolt inEventTime(int tumblingMillis) {
        return new Names().withTumblingWindow(Duration.of(tumblingMillis)).withTimestampField("time");
    }

    private Hold run(BaseWindowedBolt windows, Hold sink) throws Exception {
        builder.setSpout("feed", feed);
        builder.setBolt("windows", windows).shuffleGrouping("feed");
        builder.setBolt("sink", sink).shuffleGrouping("windows");
        submit(builder.createTopology());
        return sink;
    }

    private List<String> errors() throws Exception {
        return cluster.getTopologyInfoByName(TOPOLOGY).get_errors().getOrDefault("windows", List.of()).stream()
                .map(ErrorInfo::get_error)
                .toList();
    }

    /** Emits the list of each window's first values. */
    private static final class Names extends BaseWindowedBolt {
        static final String POISON = "poison";

        private static final long serialVersionUID = 1;

        private final Shared<Set<Thread>> threads = Shared.of(ConcurrentHashMap.newKeySet());
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
            threads.get().add(Thread.currentThread());
            collector = out;
        }

        @Override
        public void execute(TupleWindow window) {
            threads.get().add(Thread.currentThread());
            List<Object> names =
                    window.get().stream().map(tuple -> tuple.getValue(0)).toList();
            if (names.contains(POISON)) {
                throw new IllegalStateException(POISON);
            }
            collector.emit(new Values(names));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("names"));
        }
    }
}
