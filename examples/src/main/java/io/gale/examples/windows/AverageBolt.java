package io.gale.examples.windows;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;

/** Emits each sensor's average over the window. Anchoring and acking are done for it. */
final class AverageBolt extends BaseWindowedBolt {
    private transient OutputCollector collector;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void execute(TupleWindow window) {
        window.get().stream()
                .collect(groupingBy(
                        reading -> reading.getStringByField("sensor"),
                        TreeMap::new,
                        averagingDouble(reading -> reading.getDoubleByField("celsius"))))
                .forEach((sensor, average) -> collector.emit(new Values(sensor, window.getEndTimestamp(), average)));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("sensor", "end", "average"));
    }
}
