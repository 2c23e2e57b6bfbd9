package io.gale.window;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;

/** A spout of a name and a time, whose tasks emit what a test gives each. The name is the message id. It never replays. */
final class Feed extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    private final Shared<Map<Integer, Queue<List<Object>>>> queues = Shared.of(new ConcurrentHashMap<>());
    private final Shared<Queue<Object>> acked = Shared.of(new ConcurrentLinkedQueue<>());
    private final Shared<Queue<Object>> failed = Shared.of(new ConcurrentLinkedQueue<>());
    private transient SpoutOutputCollector collector;
    private transient Queue<List<Object>> own;

    void give(Object name, long time) {
        give(0, name, time);
    }

    void give(int taskIndex, Object name, long time) {
        queue(taskIndex).add(List.of(name, time));
    }

    /** Gives the numbers of a range as names and times. */
    void giveNumbers(int from, int to) {
        for (int n = from; n < to; n++) {
            give(n, n);
        }
    }

    Collection<Object> acked() {
        return acked.get();
    }

    Collection<Object> failed() {
        return failed.get();
    }

    private Queue<List<Object>> queue(int taskIndex) {
        return queues.get().computeIfAbsent(taskIndex, unused -> new ConcurrentLinkedQueue<>());
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
        collector = out;
        own = queue(context.getThisTaskIndex());
    }

    @Override
    public void nextTuple() {
        List<Object> values = own.poll();
        if (values != null) {
            collector.emit(values, values.get(0));
        }
    }

    @Override
    public void ack(Object id) {
        acked().add(id);
    }

    @Override
    public void fail(Object id) {
        failed().add(id);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("name", "time"));
    }
}
