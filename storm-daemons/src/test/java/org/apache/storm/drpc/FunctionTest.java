package org.apache.storm.drpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.drpc.server.DrpcServer;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.LocalDRPC;
import org.apache.storm.coordination.CoordinatedBolt;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.TupleUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions on a local cluster, served through a real DRPC server. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FunctionTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Fields ID = new Fields("id");

    /** What bolts share with the test. */
    private static final Queue<String> SEEN = new ConcurrentLinkedQueue<>();

    private static volatile CountDownLatch gate;

    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final Config conf = new Config();
    private DrpcServer server;
    private LocalCluster cluster;

    @BeforeEach
    void start() throws Exception {
        server = DrpcServer.start(Map.of("drpc.port", 0, "drpc.invocations.port", 0, "drpc.http.port", -1));
        cluster = new LocalCluster();
        conf.put(Config.DRPC_SERVERS, List.of("127.0.0.1"));
        conf.put(Config.DRPC_INVOCATIONS_PORT, server.invocationsPort());
        conf.put(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of(TaskWatch.class.getName()));
        conf.setMessageTimeoutSecs(600); // so that no timeout can explain a failure or a release
        gate = new CountDownLatch(1);
        TaskWatch.reset();
        Sort.COPIES.clear();
        Sort.FINISHES.clear();
        SEEN.clear();
    }

    @AfterEach
    void stop() throws Exception {
        gate.countDown();
        cluster.close();
        server.close();
        callers.shutdownNow();
    }

    @Test
    void everyTaskOfAMiddleBatchBoltFinishesOnceAndOneOfTheLast() throws Exception {
        serve(sorting());
        assertThat(call("c a b")).isEqualTo("a b c");
        assertThat(Sort.FINISHES).doesNotHaveDuplicates();
        assertThat(Sort.FINISHES)
                .filteredOn(finish -> finish.startsWith("middle"))
                .hasSize(3);
        assertThat(Sort.FINISHES)
                .filteredOn(finish -> finish.startsWith("last"))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void thousandsOfRequestsThatFailAtEveryStageGiveTheirReasonsAndLeaveNothing(int ackers) throws Exception {
        conf.setNumWorkers(2);
        conf.setNumAckers(ackers);
        serve(sorting());
        Map<String, String> failingBolts = Map.of(
                "first", "bolt0", "middle", "bolt1", "middle-finish", "bolt1", "last", "bolt2", "last-finish", "bolt2");
        Callable<Void> caller = () -> {
            try (DRPCClient client = new DRPCClient("127.0.0.1", server.port())) {
                for (int round = 0; round < 40; round++) {
                    assertThat(client.execute("f", "z " + round + " y")).isEqualTo(round + " y z");
                    failingBolts.forEach(
                            (place, bolt) -> assertThatThrownBy(() -> client.execute("f", "a b " + place + " c"))
                                    .isInstanceOf(DRPCExecutionException.class)
                                    .hasMessage("Request failed in " + bolt + ": refused at " + place));
                }
            }
            return null;
        };
        for (Future<Void> done : callers.invokeAll(Collections.nCopies(10, caller))) {
            done.get();
        }
        awaitNothingHeld();
        if (ackers > 0) {
            await().atMost(PATIENCE).until(() -> TaskWatch.ACKED.get() == 400 && TaskWatch.FAILED.get() == 2000);
        }
    }

    @Test
    void aRequestThatTimesOutFailsAndItsBatchesAreDropped() throws Exception {
        conf.setMessageTimeoutSecs(1);
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(new Detached(false));
        builder.addBolt(new Sort("last")).fieldsGrouping(ID);
        serve(builder.createRemoteTopology());
        assertThatThrownBy(() -> call("x"))
                .isInstanceOf(DRPCExecutionException.class)
                .hasMessageContaining("topology.message.timeout.secs");
        awaitNothingHeld();
        assertThat(Sort.FINISHES).isEmpty();
    }

    @Test
    void aBoltMayEmitAndAckFromItsOwnThreads() throws Exception {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(Step.split());
        builder.addBolt(new Detached(true), 2).shuffleGrouping();
        builder.addBolt(new KeyedFairBolt(Step.split()), 2).shuffleGrouping();
        builder.addBolt(new Sort("last"), 2).fieldsGrouping(ID);
        serve(builder.createRemoteTopology());
        for (int i = 0; i < 50; i++) {
            assertThat(call("e d c b a")).isEqualTo("a b c d e");
        }
        awaitNothingHeld();
    }

    @Test
    void aBatchBoltCanBeTheOnlyBoltAtAnyParallelism() throws Exception {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(new Sort("only"), 4);
        serve(builder.createRemoteTopology());
        for (int i = 0; i < 50; i++) {
            assertThat(call("b a")).isEqualTo("a b");
        }
        assertThat(Sort.FINISHES).hasSize(50);
        awaitNothingHeld();
    }

    @Test
    void theFirstOfSeveralResultsWinsAndTheRestAreAcked() throws Exception {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(Step.split());
        serve(builder.createRemoteTopology());
        assertThat(call("one two three")).isEqualTo("one");
        awaitNothingHeld();
        await().atMost(PATIENCE).until(() -> TaskWatch.ACKED.get() == 1);
    }

    @Test
    void aHandWiredBoltsReasonAndItsMistakesReachTheCaller() throws Exception {
        serve(byHand(new BasicBoltExecutor(answering(args -> args.equals("number") ? 42 : Step.failAt("here", args)))));
        assertThat(call("fine")).isEqualTo("fine");
        assertThatThrownBy(() -> call("here")).hasMessage("Request failed in answer: refused at here");
        assertThatThrownBy(() -> call("number")).hasMessageContainingAll("answer must emit a String", "Integer");
    }

    @Test
    void aSpoutAtItsPendingLimitLeavesRequestsToOthers() throws Exception {
        conf.setMaxSpoutPending(1);
        serve(byHand(new BasicBoltExecutor(answering(FunctionTest::atTheGate))));
        Future<String> first = callers.submit(() -> call("first"));
        await().atMost(PATIENCE).until(() -> SEEN.contains("first"));
        Future<String> second = callers.submit(() -> call("second"));
        cluster.submitTopology("other", conf, byHand(new BasicBoltExecutor(answering(args -> "other"))));
        assertThat(second.get()).isEqualTo("other");
        gate.countDown();
        assertThat(first.get()).isEqualTo("first");
    }

    @Test
    void aRebalanceRaisesTheLimitOfASpoutThatStays() throws Exception {
        conf.setMaxSpoutPending(1);
        // The first request is never acked, so it keeps its place among the pending.
        serve(byHand(new AnswersWithoutAcking()));
        assertThat(call("first")).isEqualTo("first");
        RebalanceOptions options = new RebalanceOptions();
        options.set_topology_conf_overrides("{\"topology.max.spout.pending\": 2}");
        cluster.rebalance("f", options);
        assertThat(call("second")).isEqualTo("second");
        assertThat(TaskWatch.FAILED).hasValue(0);
    }

    @Test
    void aRebalanceWaitsForWhatAKeyedFairBoltHasQueued() throws Exception {
        IRichBolt fair = new CoordinatedBolt(new KeyedFairBolt(answering(FunctionTest::atTheGate)));
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("requests", new TellsOfItsPause());
        builder.setBolt("answer", fair, 1).setNumTasks(2).shuffleGrouping("requests");
        builder.setBolt("return", new ReturnResults()).shuffleGrouping("answer");
        serve(builder.createTopology());
        Future<String> answer = callers.submit(() -> call("slow"));
        await().atMost(PATIENCE).until(() -> SEEN.contains("slow"));

        RebalanceOptions options = new RebalanceOptions();
        options.put_to_num_executors("answer", 2);
        cluster.rebalance("f", options);
        await().atMost(PATIENCE).until(() -> SEEN.contains("paused"));
        await().during(Duration.ofSeconds(2))
                .atMost(PATIENCE)
                .failFast(answer::isDone)
                .until(() -> status().equals("REBALANCING"));

        gate.countDown();
        assertThat(answer.get()).isEqualTo("slow");
        await().atMost(PATIENCE).until(() -> status().equals("ACTIVE"));
    }

    @Test
    void aTopologyServesAgainAfterItWasDeactivated() throws Exception {
        serve(byHand(new BasicBoltExecutor(answering(args -> args))));
        for (int i = 0; i < 5; i++) {
            assertThat(call("call " + i)).isEqualTo("call " + i);
            cluster.deactivate("f");
            Future<String> meanwhile = callers.submit(() -> call("meanwhile"));
            cluster.activate("f");
            assertThat(meanwhile.get()).isEqualTo("meanwhile");
        }
    }

    @Test
    void ticksForEveryBoltDisturbNothing() throws Exception {
        conf.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(new Step((input, out) -> {
            if (TupleUtils.isTick(input)) {
                SEEN.add("tick");
            } else {
                out.emit(input.getValues());
            }
        }));
        builder.addBolt(new Sort("last")).fieldsGrouping(ID);
        serve(builder.createRemoteTopology());
        await().atMost(PATIENCE).until(() -> SEEN.size() >= 2);
        assertThat(call("b a")).isEqualTo("a b");
        assertThat(Sort.FINISHES).hasSize(1);
        awaitNothingHeld();
    }

    @Test
    void aLocalServerGivesReasonsAndFailsItsCallersWhenItCloses() throws Exception {
        try (LocalDRPC drpc = new LocalDRPC()) {
            LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
            builder.addBolt(new Step((input, out) ->
                    out.emit(new Values(input.getValue(0), atTheGate(Step.failAt("once", input.getString(1)))))));
            serve(builder.createLocalTopology(drpc));
            assertThatThrownBy(() -> drpc.execute("f", "once")).hasMessage("Request failed in bolt0: refused at once");
            Future<String> waiting = callers.submit(() -> drpc.execute("f", "waits"));
            await().atMost(PATIENCE).until(() -> SEEN.contains("waits"));
            drpc.shutdown();
            assertThatThrownBy(waiting::get).hasRootCauseMessage("Server Shutting Down");
        }
    }

    private static StormTopology sorting() {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
        builder.addBolt(Step.split(), 2);
        builder.addBolt(new Sort("middle"), 3).fieldsGrouping(new Fields("value"));
        builder.addBolt(new Sort("last"), 2).fieldsGrouping(ID);
        return builder.createRemoteTopology();
    }

    private static StormTopology byHand(IRichBolt answer) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("requests", new DRPCSpout("f"));
        builder.setBolt("answer", answer).shuffleGrouping("requests");
        builder.setBolt("return", new ReturnResults()).shuffleGrouping("answer");
        return builder.createTopology();
    }

    private interface Answer extends Serializable {
        Object to(String args);
    }

    private static Step answering(Answer answer) {
        return new Step(
                new Fields("result", "return-info"),
                (input, out) -> out.emit(new Values(answer.to(input.getString(0)), input.getValue(1))));
    }

    private static String atTheGate(String args) {
        SEEN.add(args);
        try {
            gate.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return args;
    }

    private void serve(StormTopology topology) throws TException {
        cluster.submitTopology("f", conf, topology);
    }

    private String status() throws TException {
        return cluster.getTopologySummaryByName("f").get_status();
    }

    private String call(String args) throws TException {
        try (DRPCClient client = new DRPCClient("127.0.0.1", server.port())) {
            return client.execute("f", args);
        }
    }

    private static void awaitNothingHeld() {
        assertThat(TaskWatch.TASKS).isNotEmpty();
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(TaskWatch.openRequests()).isEmpty());
        await().atMost(PATIENCE).until(() -> {
            System.gc();
            return Sort.COPIES.stream().allMatch(copy -> copy.refersTo(null));
        });
    }

    private static final class TellsOfItsPause extends DRPCSpout {
        TellsOfItsPause() {
            super("f");
        }

        @Override
        public void deactivate() {
            super.deactivate();
            SEEN.add("paused");
        }
    }

    private static final class AnswersWithoutAcking extends BaseRichBolt {
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void execute(Tuple input) {
            collector.emit(input.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("result", "return-info"));
        }
    }

    /** Passes each input on from a new thread, and acks it or forgets it. */
    private static final class Detached extends BaseRichBolt {
        private final boolean acks;
        private transient OutputCollector collector;

        Detached(boolean acks) {
            this.acks = acks;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void execute(Tuple input) {
            new Thread(() -> {
                        collector.emit(input, input.getValues());
                        if (acks) {
                            collector.ack(input);
                        }
                    })
                    .start();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "value"));
        }
    }
}
