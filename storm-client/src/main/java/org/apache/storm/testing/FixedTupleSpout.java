package org.apache.storm.testing;

import io.gale.testing.Shared;
import io.gale.testing.Verdicts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Emits each of some tuples once, tracked, and replays none. Its tasks take them in turn. */
public class FixedTupleSpout implements IRichSpout, CompletableSpout {
    private static final long serialVersionUID = 1;
    private static final Map<String, Verdicts> BY_TOPOLOGY = new ConcurrentHashMap<>();

    private final List<FixedTuple> tuples = new ArrayList<>();
    private final @Nullable Fields fields;
    private final Shared<Verdicts> verdicts = new Shared<>(Verdicts::new);
    private transient SpoutOutputCollector collector;
    private transient Verdicts ofTopology;
    private transient int next;
    private transient int tasks;

    /** Like {@link #FixedTupleSpout(List, Fields)}, declaring no stream. */
    @SuppressWarnings("rawtypes") // Storm's signature
    public FixedTupleSpout(List tuples) {
        this(tuples, null);
    }

    /** Takes {@link FixedTuple}s, or lists of values for the default stream, and declares that stream's fields. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public FixedTupleSpout(List tuples, @Nullable Fields fields) {
        for (Object tuple : tuples) {
            this.tuples.add(tuple instanceof FixedTuple fixed ? fixed : new FixedTuple((List<Object>) tuple));
        }
        this.fields = fields;
    }

    /** The acks that such spouts have had in the topology with this id. */
    public static int getNumAcked(String stormId) {
        return BY_TOPOLOGY.getOrDefault(stormId, new Verdicts()).acked();
    }

    /** The fails that such spouts have had in the topology with this id. */
    public static int getNumFailed(String stormId) {
        return BY_TOPOLOGY.getOrDefault(stormId, new Verdicts()).failed();
    }

    /** Forgets the counts of the topology with this id. */
    public static void clear(String stormId) {
        BY_TOPOLOGY.remove(stormId);
    }

    /** All tuples that it emits. */
    public List<FixedTuple> getSourceTuples() {
        return tuples;
    }

    /** How many of them have been acked or failed, over all tasks. */
    public int getCompleted() {
        return verdicts.get().completed();
    }

    /** Counts completed tuples from zero again. */
    public void cleanup() {
        verdicts.discard();
    }

    @Override
    public boolean isExhausted() {
        return getCompleted() >= tuples.size();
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
        next = context.getThisTaskIndex();
        tasks = context.getComponentTasks(context.getThisComponentId()).size();
    }

    @Override
    public void nextTuple() {
        if (next < tuples.size()) {
            FixedTuple tuple = tuples.get(next);
            next += tasks;
            collector.emit(tuple.stream, tuple.values, UUID.randomUUID().toString());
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
    public void activate() {}

    @Override
    public void deactivate() {}

    @Override
    public void close() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        if (fields != null) {
            declarer.declare(fields);
        }
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return null;
    }
}
