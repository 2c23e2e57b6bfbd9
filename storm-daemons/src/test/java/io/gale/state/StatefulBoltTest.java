package io.gale.state;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.state.StateProvider;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatefulBoltTest {
    private static final Fields BY_NUMBER = new Fields("n");

    @RegisterExtension
    static final SharedCluster cluster = new SharedCluster();

    /** A store that the checkpoint spout never reaches, and a bolt only once the test says so. */
    public static final class Unreachable implements StateProvider {
        @Override
        public State newState(String namespace, Map<String, Object> conf, TopologyContext context) {
            if (!namespace.startsWith("count") || !Feed.of(conf).notes.contains("store is up")) {
                throw new IllegalStateException("The store is down");
            }
            return new InMemoryKeyValueState<>();
        }
    }

    private static final class AcksFirst extends BaseStatefulBolt<State> {
        private static final long serialVersionUID = 1;
        static volatile WeakReference<long[]> firstBox;

        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void initState(State state) {}

        @Override
        public void execute(Tuple input) {
            long[] box = (long[]) input.getValue(0);
            collector.ack(input);
            collector.emit(input, new Values(box[0]));
            if (box[0] == 0) {
                firstBox = new WeakReference<>(box);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(BY_NUMBER);
        }
    }

    /** Neither acks nor fails. */
    private static final class Forgetful extends BaseRichBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {}

        @Override
        public void execute(Tuple input) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    @Test
    void acksWaitForTheCommitWhichADeactivationStillMakes() throws TException {
        Feed feed = cluster.run(counting(1), Map.of(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 3_600_000));
        feed.offer(0, 2);
        await().until(() -> feed.notes.contains("execute 1"));
        assertThat(feed.acked).isEmpty();

        cluster.deactivate();

        feed.awaitAcks(2);
        assertThat(feed.notes)
                .containsSubsequence("init", "execute 0", "execute 1")
                .containsOnlyOnce("init");
        assertThat(feed.notes).containsSubsequence("prepare 0", "commit 0");
        assertThat(feed.counts()).isEqualTo(onceEach(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "org.apache.storm.state.InMemoryKeyValueStateProvider"})
    void aFailedPrepareIsRolledBackAndAFailedCommitIsRepeated(String provider) throws TException {
        Feed feed = cluster.run(
                counting(1), provider.isEmpty() ? Map.of() : Map.of(Config.TOPOLOGY_STATE_PROVIDER, provider));
        feed.faults.addAll(List.of("prePrepare", "preCommit"));
        feed.offer(0, 50);

        feed.awaitAcks(50);

        assertThat(feed.faults).isEmpty();
        assertThat(feed.failures).hasPositiveValue();
        assertThat(feed.counts()).isEqualTo(onceEach(50));
        assertThat(feed.notes).contains("rollback").containsOnlyOnce("init");
        await().until(() -> cluster.errors().contains("Asked to fail in preCommit"));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 101, 102})
    void whatWasAckedOutlivesAnyOneOfSeveralWorkers(int fatal) throws TException {
        Feed feed = cluster.run(counting(3), Map.of(Config.TOPOLOGY_WORKERS, 3));
        feed.offer(0, 100);
        feed.awaitAcks(100);

        feed.faults.add("execute " + fatal);
        feed.offer(100, 200);
        feed.awaitAcks(200);

        assertThat(feed.notes).filteredOn("init"::equals).hasSize(4);
        assertThat(feed.counts()).hasSize(200).containsAllEntriesOf(onceEach(100));
    }

    @Test
    void aCheckpointThatNimbusHasForgottenIsSentAgainAndNothingIsRolledBack() throws TException {
        Feed feed = cluster.run(counting(2), Map.of());
        feed.faults.add("new leader");
        feed.offer(0, 50);

        feed.awaitAcks(50);

        assertThat(feed.faults).isEmpty();
        assertThat(feed.failures).hasValue(0);
        assertThat(feed.notes).doesNotContain("rollback");
        assertThat(feed.notes)
                .filteredOn(note -> note.startsWith("commit"))
                .allSatisfy(commit -> assertThat(feed.notes).contains(commit.replace("commit", "prepare")));

        feed.faults.add("execute 50");
        feed.offer(50, 51);
        feed.awaitAcks(51);
        assertThat(feed.counts()).containsAllEntriesOf(onceEach(50));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void inputDoesNotPileUpWhileATaskLacksItsState(int ackers) throws TException {
        Feed feed = cluster.run(
                counting(1),
                Map.of(
                        Config.TOPOLOGY_ACKER_EXECUTORS,
                        ackers,
                        Config.TOPOLOGY_STATE_PROVIDER,
                        Unreachable.class.getName()));
        feed.offer(0, 11_000);
        await().until(() -> cluster.errors().contains("Input is held back"));

        feed.notes.add("store is up");

        await().until(() -> feed.notes.contains("execute 10999"));
        assertThat(feed.notes).filteredOn(note -> note.startsWith("execute")).hasSize(11_000);
    }

    @Test
    void aRebalanceUnderLoadFailsNothingAndCountsNothingTwice() throws Exception {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt("first", new Counter(), 1).setNumTasks(4).fieldsGrouping("numbers", BY_NUMBER);
        builder.setBolt("relay", (tuple, out) -> out.emit(tuple.getValues()), "n")
                .shuffleGrouping("first");
        builder.setBolt("second", new Counter(), 2).fieldsGrouping("relay", BY_NUMBER);
        Feed feed = cluster.run(builder, Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, 50));
        feed.offer(0, 1_000);

        feed.awaitAcks(50);
        cluster.rebalance(3, Map.of("first", 4));
        feed.awaitAcks(feed.acked.size() < 950 ? feed.acked.size() + 50 : 0);
        cluster.rebalance(1, Map.of("first", 2));
        feed.awaitAcks(1_000);

        assertThat(feed.failures).hasValue(0);
        assertThat(feed.notes).doesNotContain("rollback");
        assertThat(feed.counts())
                .hasSize(1_000)
                .allSatisfy((number, count) -> assertThat(count).isEqualTo(2));
    }

    @Test
    void withoutAckersStateIsStillCommittedAndRestored() throws TException {
        Feed feed = cluster.run(counting(1), Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 0));
        feed.offer(0, 20);
        await().until(() -> feed.counts().size() == 20);
        long commits = commits(feed);
        await().until(() -> commits(feed) > commits); // So the one before has been stored.

        feed.faults.add("execute 20");
        feed.offer(20, 21);

        await().until(() -> feed.notes.stream().filter("init"::equals).count() == 2);
        assertThat(feed.counts()).isEqualTo(onceEach(20));
    }

    @Test
    void tuplesOutlastTheirTimeoutWhileTheyWaitForACheckpoint() throws TException {
        Feed feed = cluster.run(
                counting(1),
                Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 3, Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 4_000));
        await().until(() -> feed.notes.contains("init"));
        feed.offer(0, 5);

        feed.awaitAcks(5);

        assertThat(feed.counts()).isEqualTo(onceEach(5));
    }

    @Test
    void anUploadThatOutlastsTheTimeoutCommitsAndHoldsUpNoInput() throws Exception {
        TopologyBuilder builder = counting(2);
        builder.setBolt("forgetful", new Forgetful()).shuffleGrouping("numbers", Feed.WITNESSES);
        Feed feed = cluster.run(builder, Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 3));
        feed.faults.add("first upload");
        AutoCloseable slow = cluster.beforeEachUpload(() -> {
            if (feed.faults.remove("first upload")) {
                feed.offer(1, 9);
            }
            if (feed.counts().isEmpty()) {
                await().until(() -> feed.notes.stream()
                                .filter(note -> note.startsWith("execute"))
                                .count()
                        == 9);
                feed.awaitTimeout();
            }
        });
        try (slow) {
            feed.offer(0, 1);

            feed.awaitAcks(9);
        }

        assertThat(feed.failures).hasValue(0);
        assertThat(feed.counts()).isEqualTo(onceEach(9));
    }

    @Test
    void anAckThatWaitsKeepsNoValuesAndStillCoversWhatIsAnchoredLater() throws TException {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt("boxes", (tuple, out) -> out.emit(new Values(new long[] {tuple.getLong(0)})), "box")
                .shuffleGrouping("numbers");
        builder.setBolt("early", new AcksFirst()).shuffleGrouping("boxes");
        builder.setBolt("picky", (tuple, out) -> {
                    if (tuple.getLong(0) == 1) {
                        throw new FailedException();
                    }
                })
                .shuffleGrouping("early");
        Feed feed = cluster.run(builder, Map.of(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 3_600_000));
        feed.offer(0, 1);
        await().until(() -> AcksFirst.firstBox != null);
        feed.offer(1, 2);

        await().until(() -> feed.failures.get() > 1);
        await().until(() -> {
            System.gc();
            return AcksFirst.firstBox.get() == null;
        });
        assertThat(feed.acked).isEmpty();
        cluster.deactivate();
        await().until(() -> feed.acked.equals(Set.of(0L)));
    }

    @Test
    void anEmitWithoutAnAnchorIsRefused() throws TException {
        Feed feed = cluster.run(counting(1), Map.of());
        feed.faults.add("unanchored");
        feed.offer(0, 1);

        await().until(() -> cluster.errors().contains("must emit anchored tuples"));
    }

    private static TopologyBuilder counting(int tasks) {
        TopologyBuilder builder = SharedCluster.fed();
        builder.setBolt("count", new Counter(), tasks).fieldsGrouping("numbers", BY_NUMBER);
        builder.setBolt("sink", tuple -> {}).shuffleGrouping("count");
        return builder;
    }

    private static long commits(Feed feed) {
        return feed.notes.stream().filter(note -> note.startsWith("commit")).count();
    }

    private static Map<Long, Integer> onceEach(int count) {
        return LongStream.range(0, count).boxed().collect(Collectors.toMap(number -> number, number -> 1));
    }
}
