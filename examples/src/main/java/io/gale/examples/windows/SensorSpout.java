package io.gale.examples.windows;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Each task plays a thermometer. Its readings arrive a little out of order, and now and then one is far behind. */
final class SensorSpout extends BaseRichSpout {
    static final Fields FIELDS = new Fields("sensor", "time", "celsius");

    private static final long PERIOD_MILLIS = 50;

    private transient SpoutOutputCollector collector;
    private int index;
    private long nextMillis;
    private long readings;

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        index = context.getThisTaskIndex();
    }

    @Override
    public void nextTuple() {
        long now = System.currentTimeMillis();
        if (now >= nextMillis) {
            nextMillis = now + PERIOD_MILLIS;
            ThreadLocalRandom random = ThreadLocalRandom.current();
            long delay = ++readings % 100 == 0 ? 10_000 : random.nextLong(400);
            collector.emit(new Values("sensor-" + index, now - delay, 18 + index + random.nextGaussian()), readings);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(FIELDS);
    }
}
