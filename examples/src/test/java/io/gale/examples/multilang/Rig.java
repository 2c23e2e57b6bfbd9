package io.gale.examples.multilang;

import io.gale.examples.harness.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.testing.AckFailMapTracker;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One test's topology in a LocalCluster: a component named {@code shell}, and a sink that keeps what it emits. */
final class Rig implements AutoCloseable {
    static final String NAME = "shells";

    private static final Map<String, List<Object>> SUNK = new ConcurrentHashMap<>();

    final Config conf = new Config();
    final AckFailMapTracker verdicts = new AckFailMapTracker();
    final LocalCluster cluster = new LocalCluster();
    final List<Object> emitted = new CopyOnWriteArrayList<>();

    private final FeederSpout feeder = new FeederSpout(new Fields("value"));
    private final TopologyBuilder builder = new TopologyBuilder();
    private final BoltDeclarer sink;

    Rig() throws Exception {
        String key = UUID.randomUUID().toString();
        SUNK.put(key, emitted);
        sink = builder.setBolt("sink", tuple -> SUNK.get(key).add(tuple.getValue(0)));
        sink.shuffleGrouping("shell");
        feeder.setAckFailDelegate(verdicts);
        conf.setMessageTimeoutSecs(600);
    }

    static ConditionFactory await() {
        return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(TestCluster.PATIENCE);
    }

    void runSpout(String... command) throws TException {
        IRichSpout spout = new Scripts.Spout(command);
        builder.setSpout("shell", spout);
        run(builder.createTopology());
    }

    void runBolt(String... command) throws TException {
        run(withBolt(command));
    }

    StormTopology withBolt(String... command) {
        IRichBolt bolt = new Scripts.Bolt(command);
        builder.setSpout("feeder", feeder);
        builder.setBolt("shell", bolt).shuffleGrouping("feeder");
        sink.directGrouping("shell", "direct");
        return builder.createTopology();
    }

    void run(StormTopology topology) throws TException {
        cluster.submitTopology(NAME, conf, topology);
    }

    /** Each value is its own message id. */
    void feed(Object... values) {
        for (Object value : values) {
            feeder.feedNoWait(new Values(value), value);
        }
    }

    /** Returns all that has been emitted, once that is at least so much. */
    List<Object> awaitEmitted(int count) {
        await().until(() -> emitted.size() >= count);
        return emitted;
    }

    void awaitAck(Object value) {
        await().until(() -> verdicts.isAcked(value));
    }

    /** Waits until the shell has an error with this text, and returns all of it. */
    String awaitError(String text) {
        return await().until(
                        () -> errors().stream()
                                .filter(error -> error.contains(text))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    List<String> errors() throws TException {
        return cluster.getTopologyInfoByName(NAME).get_errors().getOrDefault("shell", List.of()).stream()
                .map(ErrorInfo::get_error)
                .toList();
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
