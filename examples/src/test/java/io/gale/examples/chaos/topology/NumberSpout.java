package io.gale.examples.chaos.topology;

import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits 0, 1, 2 and so on. It replays what fails, and a new instance goes on from the last mark on tape. */
final class NumberSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;
    private static final long MARK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Tapes tapes;
    private final Load load;
    private final TreeSet<Long> open = new TreeSet<>();
    private final TreeSet<Long> failed = new TreeSet<>();
    private transient SpoutOutputCollector collector;
    private long next;
    private long dueAt;
    private long markedAt;

    NumberSpout(Tapes tapes, Load load) {
        this.tapes = tapes;
        this.load = load;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        next = tapes.acked().last();
        dueAt = System.nanoTime();
        markedAt = dueAt;
    }

    @Override
    public void nextTuple() {
        if (!failed.isEmpty()) {
            emit(failed.pollFirst());
        } else if (System.nanoTime() - dueAt >= 0) {
            dueAt += TimeUnit.SECONDS.toNanos(1) / load.perSecond();
            open.add(next);
            emit(next++);
        }
    }

    @Override
    public void ack(Object number) {
        open.remove(number);
        if (System.nanoTime() - markedAt >= MARK_EVERY_NANOS) {
            mark();
        }
    }

    @Override
    public void fail(Object number) {
        tapes.failed().append((Long) number);
        failed.add((Long) number);
    }

    @Override
    public void close() {
        mark();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(Numbers.NUMBER, Numbers.PADDING));
    }

    private void emit(long number) {
        collector.emit(new Values(number, new byte[load.paddingBytes()]), number);
    }

    private void mark() {
        tapes.acked().append(open.isEmpty() ? next : open.first());
        markedAt = System.nanoTime();
    }
}
