package org.apache.storm.testing;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Emits each input with a random batch id, a long, before its values. */
public class PrepareBatchBolt extends BaseBasicBolt {
    private static final long serialVersionUID = 1;

    private final Fields fields;

    /** Declares these fields, of which the first is the id's. */
    public PrepareBatchBolt(Fields outFields) {
        fields = outFields;
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        List<Object> values = new Values(ThreadLocalRandom.current().nextLong());
        values.addAll(input.getValues());
        collector.emit(values);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(fields);
    }
}
