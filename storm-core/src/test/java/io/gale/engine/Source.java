package io.gale.engine;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** A spout that emits the numbers below a limit, shared among its tasks, and what has happened to them. */
final class Source {
    final AtomicInteger emitted = new AtomicInteger();
    final Queue<Integer> acked = new ConcurrentLinkedQueue<>();
    final Queue<Integer> failed = new ConcurrentLinkedQueue<>();
    final Queue<String> calls = new ConcurrentLinkedQueue<>();
    volatile int limit;
    volatile IntConsumer onFail = id -> {};

    private final BiConsumer<Integer, SpoutOutputCollector> emit;

    Source(int limit, BiConsumer<Integer, SpoutOutputCollector> emit) {
        this.limit = limit;
        this.emit = emit;
    }

    static Source tracked(int limit) {
        return new Source(limit, (n, out) -> out.emit(new Values(n), n));
    }

    static Source untracked(int limit) {
        return new Source(limit, (n, out) -> out.emit(new Values(n)));
    }

    /** Stops emitting, and returns how many numbers there were. */
    synchronized int stop() {
        limit = 0;
        return emitted.get();
    }

    private synchronized int next() {
        return emitted.get() < limit ? emitted.getAndIncrement() : -1;
    }

    BaseRichSpout spout() {
        return new Spout(new Shared<>(this));
    }

    private static final class Spout extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private final Shared<Source> shared;
        private transient Source source;
        private transient SpoutOutputCollector out;

        Spout(Shared<Source> shared) {
            this.shared = shared;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            source = shared.get();
            out = collector;
            source.calls.add("open");
        }

        @Override
        public void nextTuple() {
            int n = source.next();
            if (n >= 0) {
                source.emit.accept(n, out);
            }
        }

        @Override
        public void ack(Object id) {
            source.acked.add((Integer) id);
        }

        @Override
        public void fail(Object id) {
            source.failed.add((Integer) id);
            source.onFail.accept((Integer) id);
        }

        @Override
        public void activate() {
            source.calls.add("activate");
        }

        @Override
        public void deactivate() {
            source.calls.add("deactivate");
        }

        @Override
        public void close() {
            source.calls.add("close");
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }
}
