package io.gale.telemetry;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Timer;
import java.time.Duration;
import java.util.Map;
import org.apache.storm.metric.api.CountMetric;
import org.apache.storm.metric.api.MultiCountMetric;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Takes words, and measures them with both metrics APIs. It emits each again. */
final class Measured extends BaseBasicBolt {
    static final int BUCKET_SECS = 5;

    private transient CountMetric words;
    private transient MultiCountMetric byWord;
    private transient Counter letters;
    private transient Histogram lengths;
    private transient Timer calls;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        words = context.registerMetric("words", new CountMetric(), BUCKET_SECS);
        byWord = context.registerMetric("by-word", new MultiCountMetric(), BUCKET_SECS);
        context.registerMetric("silent", () -> null, BUCKET_SECS);
        Thread own = Thread.currentThread();
        context.registerMetric("on-own-thread", () -> Thread.currentThread().equals(own), BUCKET_SECS);
        letters = context.registerCounter("letters");
        lengths = context.registerHistogram("lengths");
        calls = context.registerTimer("calls");
        context.registerGauge(
                "gauge-on-own-thread", () -> Thread.currentThread().equals(own));
        context.registerGauge("text", () -> "no number");
        if (conf.containsKey("broken")) {
            context.registerMetric("broken", () -> Integer.parseInt("broken"), BUCKET_SECS);
        }
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        String word = input.getString(0);
        words.incr();
        byWord.scope(word).incr();
        letters.inc(word.length());
        lengths.update(word.length());
        calls.update(Duration.ofMillis(250));
        collector.emit(input.getValues());
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("word"));
    }
}
