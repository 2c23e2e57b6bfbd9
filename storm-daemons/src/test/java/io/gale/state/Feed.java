package io.gale.state;

import io.gale.cluster.Waits;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** What a test gives a topology's spout, and hears back. It outlives workers, as a queue outside them would. */
final class Feed {
    /** The spout's stream for {@link #awaitTimeout}. */
    static final String WITNESSES = "witnesses";

    private static final Map<String, Feed> BY_NAME = new ConcurrentHashMap<>();

    final Set<Long> acked = ConcurrentHashMap.newKeySet();
    final AtomicInteger failures = new AtomicInteger();
    final AtomicInteger statesGiven = new AtomicInteger();
    final Set<Long> open = ConcurrentHashMap.newKeySet();
    private final Queue<Long> due = new PriorityBlockingQueue<>();
    private final Queue<AtomicBoolean> dueWitnesses = new ConcurrentLinkedQueue<>();

    /** What the topology's bolts have to say, in order. */
    final Queue<String> notes = new ConcurrentLinkedQueue<>();

    /** Each is a fault that a bolt is to commit once. */
    final Set<String> faults = ConcurrentHashMap.newKeySet();

    /** By task: its state at its latest commit. */
    final Map<Integer, Map<Long, Integer>> committed = new ConcurrentHashMap<>();

    /** While set, the spout emits nothing. */
    volatile boolean paused;

    static Feed of(String topology) {
        return BY_NAME.computeIfAbsent(topology, unused -> new Feed());
    }

    static Feed of(Map<String, Object> conf) {
        return of((String) conf.get(Config.TOPOLOGY_NAME));
    }

    void offer(long from, long to) {
        LongStream.range(from, to).forEach(due::add);
    }

    void awaitAcks(int count) {
        Waits.await().until(() -> acked.size() >= count);
    }

    /**
     * Waits until a tuple that is emitted now has timed out, as have all older ones that nothing renews. A bolt must take
     * {@link #WITNESSES} and not answer.
     */
    void awaitTimeout() {
        AtomicBoolean timedOut = new AtomicBoolean();
        dueWitnesses.add(timedOut);
        Waits.await().untilTrue(timedOut);
    }

    /** Throws if the test has asked for this fault. */
    void mayFail(String fault) {
        if (faults.remove(fault)) {
            throw new IllegalStateException("Asked to fail in " + fault);
        }
    }

    /** How often each number is counted in the committed states of all tasks. */
    Map<Long, Integer> counts() {
        return committed.values().stream()
                .flatMap(state -> state.entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum));
    }

    /** Emits the numbers, each until it is acked. */
    static final class Spout extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private transient Feed feed;
        private transient SpoutOutputCollector collector;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            feed = Feed.of(conf);
            feed.due.addAll(feed.open);
            feed.open.clear();
        }

        @Override
        public void nextTuple() {
            AtomicBoolean witness = feed.dueWitnesses.poll();
            if (witness != null) {
                collector.emit(WITNESSES, new Values(0L), witness);
            }
            Long number = feed.paused ? null : feed.due.poll();
            if (number != null) {
                feed.open.add(number);
                collector.emit(new Values(number), number);
            }
        }

        @Override
        public void ack(Object id) {
            feed.open.remove((Long) id);
            feed.acked.add((Long) id);
        }

        @Override
        public void fail(Object id) {
            if (id instanceof AtomicBoolean timedOut) {
                timedOut.set(true);
                return;
            }
            feed.failures.incrementAndGet();
            feed.due.add((Long) id);
            feed.open.remove((Long) id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
            declarer.declareStream(WITNESSES, new Fields("n"));
        }
    }
}
