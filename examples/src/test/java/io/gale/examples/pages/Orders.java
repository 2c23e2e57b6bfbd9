package io.gale.examples.pages;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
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

/**
 * Made-up orders at a steady rate: {@code Orders NAME PER_SECOND}. Each executor of "enrich" can take 250 a second, and
 * half of all orders are one customer's. The work is all waiting, so it hardly loads the machine.
 */
public final class Orders {
    private static final Fields FIELDS = new Fields("customer", "amount");

    private Orders() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("orders", new Till(Integer.parseInt(args[1])));
        builder.setBolt("parse", new Stage(0), 2).shuffleGrouping("orders");
        builder.setBolt("enrich", new Stage(4_000), 1).setNumTasks(8).shuffleGrouping("parse");
        builder.setBolt("totals", new Stage(200), 4).fieldsGrouping("parse", new Fields("customer"));
        builder.setBolt("store", new Stage(300), 2)
                .localOrShuffleGrouping("enrich")
                .globalGrouping("totals");
        Config conf = new Config();
        conf.setMaxSpoutPending(200);
        conf.put("store.url", "jdbc:postgresql://db.example/shop?password=hunter2");
        conf.put("store.api.key", "hunter2");
        StormSubmitter.submitTopology(args[0], conf, builder.createTopology());
    }

    /** Emits tracked tuples, no faster than it is told. */
    static final class Till extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private final long gapNanos;
        private final Random random = new Random(1);
        private transient SpoutOutputCollector collector;
        private long dueNanos;
        private long number;

        Till(int perSecond) {
            gapNanos = TimeUnit.SECONDS.toNanos(1) / perSecond;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector opened) {
            collector = opened;
            dueNanos = System.nanoTime();
        }

        @Override
        public void nextTuple() {
            long now = System.nanoTime();
            if (now - dueNanos >= 0) {
                dueNanos = Math.max(dueNanos, now - 20 * gapNanos) + gapNanos;
                collector.emit(new Values(random.nextBoolean() ? 0 : random.nextInt(1000), ++number), number);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(FIELDS);
        }
    }

    /** Passes each tuple on after a wait. */
    static final class Stage extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        private final long micros;

        Stage(long micros) {
            this.micros = micros;
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(micros));
            collector.emit(tuple.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(FIELDS);
        }
    }
}
