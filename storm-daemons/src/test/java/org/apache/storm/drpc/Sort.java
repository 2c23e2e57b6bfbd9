package org.apache.storm.drpc;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.apache.storm.coordination.BatchOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBatchBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A batch bolt that emits its words in order. It fails on the words {@code <name>} and {@code <name>-finish}. */
final class Sort extends BaseBatchBolt<Object> {
    /** Every copy that was prepared. */
    static final Queue<WeakReference<Sort>> COPIES = new ConcurrentLinkedQueue<>();

    /** Each finish, as the name, task and id. */
    static final Queue<String> FINISHES = new ConcurrentLinkedQueue<>();

    private final String name;
    private final List<String> words = new ArrayList<>();
    private transient BatchOutputCollector collector;
    private transient Object id;
    private transient int task;

    Sort(String name) {
        this.name = name;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, BatchOutputCollector collector, Object id) {
        this.collector = collector;
        this.id = id;
        this.task = context.getThisTaskId();
        COPIES.add(new WeakReference<>(this));
    }

    @Override
    public void execute(Tuple input) {
        for (String word : input.getString(1).split(" ", -1)) {
            words.add(Step.failAt(name, word));
        }
    }

    @Override
    public void finishBatch() {
        FINISHES.add(name + " " + task + " " + id);
        words.forEach(word -> Step.failAt(name + "-finish", word));
        collector.emit(new Values(
                id, words.stream().sorted().collect(Collectors.joining(" ")).strip()));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id", "value"));
    }
}
