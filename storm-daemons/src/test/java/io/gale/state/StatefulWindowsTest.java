package io.gale.state;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.state.StateProvider;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseStatefulWindowedBolt;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatefulWindowsTest {
    @RegisterExtension
    static final SharedCluster cluster = new SharedCluster();

    /** Keeps a line for each window in its state, so that what a rollback undoes is not seen. */
    static final class Chronicle extends BaseStatefulWindowedBolt<KeyValueState<String, List<String>>> {
        private static final long serialVersionUID = 1;

        private transient Feed feed;
        private transient OutputCollector collector;
        private transient KeyValueState<String, List<String>> state;
        private transient String prepared;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            feed = Feed.of(conf);
            this.collector = collector;
        }

        @Override
        public void initState(KeyValueState<String, List<String>> state) {
            this.state = state;
            feed.statesGiven.incrementAndGet();
        }

        @Override
        public void execute(TupleWindow window) {
            List<String> lines = state.get("windows", new ArrayList<>());
            lines.add(digits(window.get()) + "+" + digits(window.getNew()) + "-" + digits(window.getExpired()));
            state.put("windows", lines);
            collector.emit(new Values(digits(window.get())));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("digits"));
        }

        @Override
        public void prePrepare(long txid) {
            feed.mayFail("rollback");
            if (feed.faults.remove("crash")) {
                throw new AssertionError("Asked to end the worker");
            }
            prepared = String.join(" ", state.get("windows", List.of()));
        }

        @Override
        public void preCommit(long txid) {
            feed.notes.add(prepared);
        }

        private static String digits(List<Tuple> tuples) {
            return tuples.stream()
                    .map(tuple -> tuple.getValueByField("n").toString())
                    .collect(Collectors.joining());
        }
    }

    /** Loses the first output, by failing it or by keeping it, once it has stopped the spout from replaying. */
    static final class Careless extends BaseRichBolt {
        private static final long serialVersionUID = 1;

        private transient Feed feed;
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            feed = Feed.of(conf);
            this.collector = collector;
        }

        @Override
        public void execute(Tuple output) {
            if (feed.faults.remove("keep")) {
                feed.paused = true;
            } else if (feed.faults.remove("fail")) {
                feed.paused = true;
                collector.fail(output);
            } else {
                feed.notes.add("output " + output.getString(0));
                collector.ack(output);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    /** Its store is away when the windows are first read. */
    public static final class Unsteady implements StateProvider {
        @Override
        public State newState(String namespace, Map<String, Object> conf, TopologyContext context) {
            return new InMemoryKeyValueState<Object, Object>() {
                private boolean away = namespace.endsWith("-window-contents");

                @Override
                public Object get(Object key) {
                    if (away) {
                        away = false;
                        throw new IllegalStateException("The store is away");
                    }
                    return super.get(key);
                }
            };
        }
    }

    @Test
    void theBoltIsGivenItsStateOnceThoughItsWindowsTakeTwoTries() throws TException {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt(
                        "window",
                        new Chronicle().withTumblingWindow(Count.of(2)).withPersistence())
                .globalGrouping("numbers");
        Feed feed = cluster.run(builder, Map.of(Config.TOPOLOGY_STATE_PROVIDER, Unsteady.class.getName()));
        feed.offer(0, 2);

        awaitWindows(feed, "01+01-");
        await().until(() -> cluster.errors().contains("The store is away"));
        assertThat(feed.statesGiven).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"fail, rollback", "fail, crash", "keep, rollback"})
    void aReplayMakesUpForLostOutputAlsoAfterARecovery(String loss, String fault) throws TException {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt(
                        "window",
                        new Chronicle().withTumblingWindow(Count.of(2)).withMessageIdField("n"))
                .globalGrouping("numbers");
        builder.setBolt("careless", new Careless()).globalGrouping("window");
        Feed feed = cluster.run(builder, Map.of());
        feed.faults.add(loss);
        feed.offer(0, 2);
        await().until(() -> feed.paused && (loss.equals("keep") || feed.failures.get() == 2));

        suffer(feed, fault);
        await().until(() -> feed.failures.get() == 2);
        feed.paused = false;

        feed.awaitAcks(2);
        assertThat(feed.notes).contains("output 01");
    }

    @Test
    void aPersistentWindowThatOutgrowsMaxEventsInMemorySaysSoAndLosesNothing() throws TException {
        Feed feed = run(new Chronicle()
                .withTumblingWindow(Count.of(4))
                .withPersistence()
                .withMaxEventsInMemory(2));
        feed.offer(0, 3);
        await().until(() -> cluster.errors().contains("holds over 2 tuples"));

        feed.offer(3, 4);

        awaitWindows(feed, "0123+0123-");
    }

    @ParameterizedTest
    @CsvSource({"true, crash", "true, rollback", "false, crash", "false, rollback"})
    void aSlidingWindowGoesOnExactlyWhereItWas(boolean persistent, String fault) throws TException {
        BaseStatefulWindowedBolt<?> bolt = new Chronicle().withWindow(Count.of(3), Count.of(2));
        Feed feed = run(persistent ? bolt.withPersistence() : bolt.withMessageIdField("n"));
        feed.offer(0, 5);
        feed.awaitAcks(persistent ? 5 : 2);
        awaitWindows(feed, "01+01- 123+23-0");
        assertThat(feed.acked).hasSize(persistent ? 5 : 2);

        suffer(feed, fault);
        feed.awaitAcks(5); // Those that were in the window have been replayed, and known.
        feed.offer(5, 8);

        awaitWindows(feed, "01+01- 123+23-0 345+45-12 567+67-34");
    }

    @Test
    void anEventTimeWindowKeepsWhatWaitsForTheWatermarkAndFiresNothingTwice() throws TException {
        Feed feed = run(new Chronicle()
                .withTumblingWindow(Duration.of(3))
                .withTimestampField("n")
                .withWatermarkInterval(Duration.of(20))
                .withPersistence());
        feed.offer(1, 6);
        awaitWindows(feed, "123+123-");
        feed.awaitAcks(5);

        suffer(feed, "crash");
        feed.offer(6, 8);

        awaitWindows(feed, "123+123- 456+456-123");
    }

    @Test
    void aWindowMovesWholeInARebalance() throws TException {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt(
                        "window",
                        new Chronicle().withTumblingWindow(Count.of(4)).withPersistence())
                .setNumTasks(2)
                .globalGrouping("numbers");
        Feed feed = cluster.run(builder, Map.of(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 200));
        feed.offer(0, 2);
        await().until(() -> feed.open.size() + feed.acked.size() >= 2);

        cluster.rebalance(2, Map.of("window", 2));
        feed.offer(2, 4);

        awaitWindows(feed, "0123+0123-");
        assertThat(feed.failures).hasValue(0);
    }

    @Test
    void aWindowThatIsNotPersistentNeedsAMessageIdField() throws TException {
        run(new Chronicle().withTumblingWindow(Count.of(2)));

        await().until(() -> cluster.errors().contains("withMessageIdField or withPersistence"));
    }

    private static Feed run(BaseStatefulWindowedBolt<?> bolt) throws TException {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt("window", bolt).globalGrouping("numbers");
        return cluster.run(builder, Map.of());
    }

    /** Returns once checkpoints go through again. */
    private static void suffer(Feed feed, String fault) {
        for (int i = 0; i < 2; i++) {
            awaitCommit(feed); // The second of these began after all input had come.
        }
        feed.faults.add(fault);
        await().until(feed.faults::isEmpty);
        awaitCommit(feed);
    }

    private static void awaitCommit(Feed feed) {
        int commits = feed.notes.size();
        await().until(() -> feed.notes.size() > commits);
    }

    private static void awaitWindows(Feed feed, String lines) {
        await().untilAsserted(() -> assertThat(Set.copyOf(feed.notes)).contains(lines));
    }
}
