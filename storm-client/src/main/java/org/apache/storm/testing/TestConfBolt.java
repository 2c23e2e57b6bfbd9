package org.apache.storm.testing;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Takes the name of a setting, and emits it as {@code conf} with the {@code value} that the bolt sees. */
public class TestConfBolt extends BaseBasicBolt {
    private static final long serialVersionUID = 1;

    private final @Nullable Map<String, Object> componentConf;
    private transient Map<String, Object> conf;

    /** A bolt with no settings of its own. */
    public TestConfBolt() {
        this(null);
    }

    /** A bolt with these settings of its own. */
    public TestConfBolt(@Nullable Map<String, Object> componentConf) {
        this.componentConf = componentConf;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        this.conf = conf;
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        String key = input.getString(0);
        collector.emit(new Values(key, conf.get(key)));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("conf", "value"));
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return componentConf;
    }
}
