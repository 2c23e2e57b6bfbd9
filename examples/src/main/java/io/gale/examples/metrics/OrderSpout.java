package io.gale.examples.metrics;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** Makes up ten orders a second, each with a country and a price. */
final class OrderSpout extends BaseRichSpout {
    private static final List<String> COUNTRIES = List.of("Chile", "Côte d'Ivoire", "Japan");

    private transient SpoutOutputCollector collector;
    private long orders;

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void nextTuple() {
        Random random = ThreadLocalRandom.current();
        collector.emit(
                new Values(COUNTRIES.get(random.nextInt(COUNTRIES.size())), random.nextLong(100, 10_000)), ++orders);
        Utils.sleep(100);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("country", "cents"));
    }
}
