package io.gale.examples.metrics;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Timer;
import java.util.Map;
import org.apache.storm.metric.api.MultiCountMetric;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/** Pretends to charge for each order, and measures that. */
final class CheckoutBolt extends BaseBasicBolt {
    private static final int BUCKET_SECS = 2;

    private transient Counter revenue;
    private transient Histogram prices;
    private transient Timer charging;
    private transient MultiCountMetric orders;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        revenue = context.registerCounter("revenue-cents");
        prices = context.registerHistogram("price-cents");
        charging = context.registerTimer("charge");
        orders = context.registerMetric("orders", new MultiCountMetric(), BUCKET_SECS);
    }

    @Override
    public void execute(Tuple order, BasicOutputCollector collector) {
        long cents = requireNonNull(order.getLongByField("cents"));
        charging.time(() -> Utils.sleep(5));
        revenue.inc(cents);
        prices.update(cents);
        orders.scope(requireNonNull(order.getStringByField("country"))).incr();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
