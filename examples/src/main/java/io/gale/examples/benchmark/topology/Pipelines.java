package io.gale.examples.benchmark.topology;

import static java.util.Objects.requireNonNull;

import io.gale.examples.benchmark.meter.Meter;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Topologies whose bolts pass values on unchanged, so that nearly all the time is the engine's. */
public final class Pipelines {
    private Pipelines() {}

    /** A source, a relay and a sink, each this many executors wide. The sink is grouped by the text. */
    public static StormTopology byValue(Sample.Maker texts, int width) {
        return threeStages(texts, width, new Relay(), width, "value");
    }

    /** The same, grouped by the number, which sends half of any kind of value to the other of two workers. */
    public static StormTopology byNumber(Sample.Maker values) {
        return threeStages(values, 2, new Relay(), 2, "number");
    }

    /** One source, and this many executors in all in the two bolts. */
    public static StormTopology wide(int executors) {
        return threeStages(Payloads.texts(), 1, new Relay(), executors / 2, "value");
    }

    /** Relays that wait a millisecond for each tuple, as if for a database. */
    public static StormTopology blocking(int width) {
        return threeStages(Payloads.texts(), 1, new BlockingRelay(), width, "value");
    }

    public static StormTopology chain(int bolts) {
        TopologyBuilder builder = new TopologyBuilder();
        String previous = "source";
        builder.setSpout(previous, new Source(Payloads.texts()));
        for (int i = 1; i < bolts; i++) {
            builder.setBolt("relay-" + i, new Relay()).shuffleGrouping(previous);
            previous = "relay-" + i;
        }
        builder.setBolt("sink", new Sink()).shuffleGrouping(previous);
        return builder.createTopology();
    }

    public static StormTopology broadcast(int sinks) {
        Sample.Maker texts = Payloads.texts();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source(random -> {
            Sample text = texts.make(random);
            return new Sample(text.value(), sinks, sinks * text.digest());
        }));
        builder.setBolt("sink", new Sink(), sinks).allGrouping("source");
        return builder.createTopology();
    }

    /** A sink that acks a tuple only when this many more have come, so that they really are pending. */
    public static StormTopology holding(int tuples) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source(Payloads.texts()));
        builder.setBolt("sink", new HoldingSink(tuples)).shuffleGrouping("source");
        return builder.createTopology();
    }

    private static StormTopology threeStages(Sample.Maker values, int sources, Relay relay, int width, String key) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source(values), sources);
        builder.setBolt("relay", relay, width).shuffleGrouping("source");
        builder.setBolt("sink", new Sink(), width).fieldsGrouping("relay", new Fields(key));
        return builder.createTopology();
    }

    private static class Relay extends BaseBasicBolt {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            collector.emit(new Values(input.getValue(0), input.getValue(1)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(Source.FIELDS);
        }
    }

    private static final class BlockingRelay extends Relay {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            long end = System.nanoTime() + 1_000_000;
            // A wake-up that was meant for the executor may end a park early.
            for (long left = 1_000_000; left > 0; left = end - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
            super.execute(input, collector);
        }
    }

    private static final class Sink extends BaseBasicBolt {
        private transient Meter meter;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            meter = new Meter(conf, context.getThisTaskId());
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            meter.arrived(Source.numberOf(input), Payloads.digest(requireNonNull(input.getValue(0))));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    private static final class HoldingSink extends BaseRichBolt {
        private final int capacity;
        private transient Queue<Tuple> held;
        private transient OutputCollector collector;
        private transient Meter meter;

        HoldingSink(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
            held = new ArrayDeque<>();
            meter = new Meter(conf, context.getThisTaskId());
        }

        @Override
        public void execute(Tuple input) {
            meter.arrived(Source.numberOf(input), Payloads.digest(requireNonNull(input.getValue(0))));
            held.add(input);
            if (held.size() > capacity) {
                collector.ack(held.remove());
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
