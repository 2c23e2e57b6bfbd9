package org.apache.storm.testing;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;

/** Takes up a place in a topology, for tests of scheduling. It emits nothing. */
public class TestPlannerSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    private final Fields fields;
    private final boolean distributed;

    /** Declares these fields. Unless it is distributed, it has one task at most. */
    public TestPlannerSpout(Fields outFields, boolean isDistributed) {
        fields = outFields;
        distributed = isDistributed;
    }

    /** Declares {@code field1} and {@code field2}. */
    public TestPlannerSpout(boolean isDistributed) {
        this(new Fields("field1", "field2"), isDistributed);
    }

    /** A distributed spout. */
    public TestPlannerSpout(Fields outFields) {
        this(outFields, true);
    }

    /** The fields that it declares. */
    public Fields getOutputFields() {
        return fields;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {}

    @Override
    public void nextTuple() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(getOutputFields());
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return new HashMap<>(distributed ? Map.of() : Map.of(Config.TOPOLOGY_MAX_TASK_PARALLELISM, 1));
    }
}
