package io.gale.examples.benchmark.topology;

import io.gale.examples.benchmark.meter.Count;
import io.gale.examples.benchmark.meter.Meter;
import io.gale.examples.benchmark.meter.Throttle;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Emits a value and a rising number as the {@link Throttle} allows, and meters what must come of them. Filler has the
 * number negated. Tuples are tracked if the topology has a max spout pending.
 */
public final class Source extends BaseRichSpout {
    public static final Fields FIELDS = new Fields("value", "number");
    private static final int SAMPLES = 1024;
    private static final long UNSCHEDULED = Long.MIN_VALUE;

    private record Message(long number, long dueNanos) {}

    private final Sample.Maker maker;
    private transient SpoutOutputCollector collector;
    private transient Meter meter;
    private transient Throttle throttle;
    private transient Sample[] samples;
    private boolean tracked;
    private int tasks;
    private long lastNumber;
    private long rate;
    private long dueNanos;

    public Source(Sample.Maker maker) {
        this.maker = maker;
    }

    /** The number of a tuple that has it second, as a source's tuples do. */
    static long numberOf(Tuple tuple) {
        return Objects.requireNonNull(tuple.getLong(1));
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        tracked = conf.get(Config.TOPOLOGY_MAX_SPOUT_PENDING) != null;
        tasks = context.getComponentTasks(context.getThisComponentId()).size();
        Random random = new Random(context.getThisTaskIndex());
        samples = new Sample[SAMPLES];
        Arrays.setAll(samples, i -> maker.make(random));
        throttle = new Throttle(conf);
        meter = new Meter(conf, context.getThisTaskId());
    }

    @Override
    public void nextTuple() {
        long asked = throttle.get();
        if (asked != rate) {
            rate = asked;
            dueNanos = System.nanoTime();
        }
        if (rate == Throttle.FULL || rate == Throttle.FILLER) {
            emit(UNSCHEDULED);
        } else if (rate > 0 && System.nanoTime() - dueNanos >= 0) {
            // The schedule never slips, so a stall counts against every tuple that was due during it.
            emit(dueNanos);
            dueNanos += 1_000_000_000L * tasks / rate;
        }
    }

    private void emit(long due) {
        long number = ++lastNumber;
        Sample sample = samples[(int) (number & (SAMPLES - 1))];
        if (rate == Throttle.FILLER) {
            number = -number;
        } else {
            meter.add(Count.SENT, 1);
            meter.add(Count.TRACKED, tracked ? 1 : 0);
            meter.add(Count.EXPECTED, sample.arrivals());
            meter.add(Count.EXPECTED_CHECKSUM, sample.arrivals() * number + sample.digest());
        }
        Values values = new Values(sample.value(), number);
        if (tracked) {
            collector.emit(values, new Message(number, due));
        } else {
            collector.emit(values);
        }
    }

    @Override
    public void ack(Object id) {
        Message message = (Message) id;
        if (message.number() > 0) {
            meter.add(Count.ACKED, 1);
        }
        if (message.dueNanos() != UNSCHEDULED) {
            meter.latency(System.nanoTime() - message.dueNanos());
        }
    }

    @Override
    public void fail(Object id) {
        meter.add(Count.FAILED, 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(FIELDS);
    }
}
