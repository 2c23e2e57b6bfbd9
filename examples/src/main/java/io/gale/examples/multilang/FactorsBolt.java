package io.gale.examples.multilang;

import java.util.Map;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/** The Java half of {@code resources/factors.py}: how to start it, and what it emits. */
final class FactorsBolt extends ShellBolt implements IRichBolt {
    private static final long serialVersionUID = 1L;

    FactorsBolt() {
        super("python3", "factors.py");
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("number", "factors"));
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of();
    }
}
