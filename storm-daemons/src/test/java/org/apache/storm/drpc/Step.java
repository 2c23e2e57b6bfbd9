package org.apache.storm.drpc;

import java.io.Serializable;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A basic bolt made of a lambda. */
final class Step extends BaseBasicBolt {
    interface Body extends Serializable {
        void run(Tuple input, BasicOutputCollector out);
    }

    private final Body body;
    private final Fields fields;

    Step(Body body) {
        this(new Fields("id", "value"), body);
    }

    Step(Fields fields, Body body) {
        this.body = body;
        this.fields = fields;
    }

    /** Emits (id, value) for each word of the argument. */
    static Step split() {
        return new Step((input, out) -> {
            for (String word : input.getString(1).split(" ", -1)) {
                out.emit(new Values(input.getValue(0), failAt("first", word)));
            }
        });
    }

    static String failAt(String place, String word) {
        if (word.equals(place)) {
            throw new FailedException("refused at " + place);
        }
        return word;
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        body.run(input, collector);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(fields);
    }
}
