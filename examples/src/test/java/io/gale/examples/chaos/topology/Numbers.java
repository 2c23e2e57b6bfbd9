package io.gale.examples.chaos.topology;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Spout, relay, sink. Both hops group by number, so that a few numbers in a row pass through every task. */
public final class Numbers {
    /** The component that rebalances resize. */
    public static final String RELAY = "relay";

    /** How many executors the sink has. */
    public static final int SINKS = 3;

    /** How many tasks the relay has. */
    public static final int RELAY_TASKS = 4;

    static final String NUMBER = "number";
    static final String PADDING = "padding";

    private Numbers() {}

    public static TopologyBuilder topology(Tapes tapes, Load load) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new NumberSpout(tapes, load));
        builder.setBolt(RELAY, new Relay(), 2).setNumTasks(RELAY_TASKS).fieldsGrouping("numbers", new Fields(NUMBER));
        builder.setBolt("sink", new Sink(tapes.arrived(), load.sinkMillis()), SINKS)
                .fieldsGrouping(RELAY, new Fields(NUMBER));
        return builder;
    }

    private static final class Relay extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            collector.emit(input.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields(NUMBER, PADDING));
        }
    }

    private static final class Sink extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        private final Tape arrived;
        private final int millis;

        Sink(Tape arrived, int millis) {
            this.arrived = arrived;
            this.millis = millis;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            long until = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
            while (until - System.nanoTime() > 0) {
                LockSupport.parkNanos(until - System.nanoTime());
            }
            arrived.append(input.getLongByField(NUMBER));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
