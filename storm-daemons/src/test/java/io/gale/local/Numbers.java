package io.gale.local;

import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A topology of numbered tuples, spout to relay to sink, that records in static fields what happens to them. */
final class Numbers {
    private static final Map<String, Numbers> RUNS = new ConcurrentHashMap<>();

    final AtomicInteger emitted = new AtomicInteger();
    final AtomicInteger acked = new AtomicInteger();
    final AtomicInteger failed = new AtomicInteger();
    final Map<Integer, Integer> timesSeen = new ConcurrentHashMap<>();
    final AtomicInteger spoutsOpened = new AtomicInteger();
    final AtomicInteger sinksPrepared = new AtomicInteger();
    final AtomicInteger sinksCleanedUp = new AtomicInteger();
    final AtomicInteger throwsLeft = new AtomicInteger();
    final Set<Object> flavours = ConcurrentHashMap.newKeySet();
    volatile boolean spoutActive;
    volatile int limit = Integer.MAX_VALUE;

    private final String key = UUID.randomUUID().toString();

    Numbers() {
        RUNS.put(key, this);
    }

    /** One spout task, four relay tasks on two executors, and four sink tasks on one. */
    StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new Source(key));
        builder.setBolt("relay", new Relay(key), 2).setNumTasks(4).fieldsGrouping("spout", new Fields("n"));
        builder.setBolt("sink", new Sink(key)).setNumTasks(4).fieldsGrouping("relay", new Fields("n"));
        return builder.createTopology();
    }

    private static final class Source extends BaseRichSpout {
        private static final long serialVersionUID = 1;
        private final String key;
        private transient SpoutOutputCollector collector;
        private transient long emitAt;

        Source(String key) {
            this.key = key;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
            collector = out;
            emitAt = System.nanoTime();
            RUNS.get(key).spoutsOpened.incrementAndGet();
        }

        /** About 10,000 a second: enough to have tuples in flight, and to leave the machine to other tests. */
        @Override
        public void nextTuple() {
            Numbers run = RUNS.get(key);
            if (System.nanoTime() - emitAt < 0) {
                return;
            }
            emitAt = System.nanoTime() + 2_000_000;
            for (int i = 0; i < 20 && run.emitted.get() < run.limit; i++) {
                int n = run.emitted.getAndIncrement();
                collector.emit(new Values(n), n);
            }
        }

        @Override
        public void activate() {
            RUNS.get(key).spoutActive = true;
        }

        @Override
        public void deactivate() {
            RUNS.get(key).spoutActive = false;
        }

        @Override
        public void ack(Object id) {
            RUNS.get(key).acked.incrementAndGet();
        }

        @Override
        public void fail(Object id) {
            RUNS.get(key).failed.incrementAndGet();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }

    private static final class Relay extends BaseBasicBolt {
        private static final long serialVersionUID = 1;
        private final String key;

        Relay(String key) {
            this.key = key;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            if (RUNS.get(key).throwsLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                throw new IllegalStateException("a planned failure");
            }
            collector.emit(new Values(input.getInteger(0)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }

    private static final class Sink extends BaseBasicBolt {
        private static final long serialVersionUID = 1;
        private final String key;

        Sink(String key) {
            this.key = key;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            RUNS.get(key).flavours.add(conf.getOrDefault("flavour", "plain"));
            RUNS.get(key).sinksPrepared.incrementAndGet();
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            RUNS.get(key).timesSeen.merge(input.getInteger(0), 1, Integer::sum);
        }

        @Override
        public void cleanup() {
            RUNS.get(key).sinksCleanedUp.incrementAndGet();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
