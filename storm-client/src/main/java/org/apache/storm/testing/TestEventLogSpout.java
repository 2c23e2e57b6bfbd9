package org.apache.storm.testing;

import io.gale.testing.Shared;
import io.gale.testing.Verdicts;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Emits numbered events for {@link TestEventOrderCheckBolt}: its task as {@code source}, and an {@code eventId}. */
public class TestEventLogSpout extends BaseRichSpout implements CompletableSpout {
    public static Logger LOG = LoggerFactory.getLogger(TestEventLogSpout.class);

    private static final long serialVersionUID = 1;
    private static final Map<String, Verdicts> BY_TOPOLOGY = new ConcurrentHashMap<>();

    private final long total;
    private final Shared<Verdicts> verdicts = new Shared<>(Verdicts::new);
    private transient SpoutOutputCollector collector;
    private transient Verdicts ofTopology;
    private transient int task;
    private transient long share;
    private transient long emitted;

    /** Its tasks emit this many events between them, and each numbers its own from 1. */
    public TestEventLogSpout(long totalCount) {
        total = totalCount;
    }

    /** The acks that such spouts have had in the topology with this id. */
    public static int getNumAcked(String stormId) {
        return BY_TOPOLOGY.getOrDefault(stormId, new Verdicts()).acked();
    }

    /** The fails that such spouts have had in the topology with this id. */
    public static int getNumFailed(String stormId) {
        return BY_TOPOLOGY.getOrDefault(stormId, new Verdicts()).failed();
    }

    /** Whether every event has been acked or failed. */
    public boolean completed() {
        return verdicts.get().completed() >= total;
    }

    /** Counts completed events from zero again. */
    public void cleanup() {
        verdicts.discard();
    }

    @Override
    public boolean isExhausted() {
        return completed();
    }

    /** Lets the same spout be completed more than once. */
    @Override
    public void startup() {
        cleanup();
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        ofTopology = BY_TOPOLOGY.computeIfAbsent(String.valueOf(context.getStormId()), id -> new Verdicts());
        task = context.getThisTaskId();
        int tasks = context.getComponentTasks(context.getThisComponentId()).size();
        share = total / tasks + (context.getThisTaskIndex() < total % tasks ? 1 : 0);
    }

    @Override
    public void nextTuple() {
        if (emitted < share) {
            emitted++;
            collector.emit(new Values(task, emitted), emitted);
        }
    }

    @Override
    public void ack(Object msgId) {
        ofTopology.ack();
        verdicts.get().ack();
    }

    @Override
    public void fail(Object msgId) {
        ofTopology.fail();
        verdicts.get().fail();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("source", "eventId"));
    }
}
