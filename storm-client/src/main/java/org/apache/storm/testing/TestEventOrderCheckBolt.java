package org.apache.storm.testing;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Emits an {@code error} for each event of a {@link TestEventLogSpout} that is out of order. */
public class TestEventOrderCheckBolt extends BaseRichBolt {
    public static Logger LOG = LoggerFactory.getLogger(TestEventOrderCheckBolt.class);

    private static final long serialVersionUID = 1;

    private final Map<Integer, Long> latestBySource = new HashMap<>();
    private transient OutputCollector collector;

    public TestEventOrderCheckBolt() {}

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void execute(Tuple input) {
        Integer source = input.getInteger(0);
        Long event = input.getLong(1);
        Long latest = latestBySource.put(source, event);
        if (latest != null && event != null && event <= latest) {
            collector.emit(input, new Values("Event " + event + " of source " + source + " came after " + latest));
        }
        collector.ack(input);
    }

    /** The fields that it declares. */
    public Fields getOutputFields() {
        return new Fields("error");
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(getOutputFields());
    }
}
