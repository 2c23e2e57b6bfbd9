package io.gale.examples.benchmark.topology;

import io.gale.examples.benchmark.meter.Meter;
import java.util.Map;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A DRPC function of one bolt, which answers with its argument and an exclamation mark. */
public final class Exclaim extends BaseBasicBolt {
    public static final String FUNCTION = "exclaim";

    public static StormTopology topology() {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder(FUNCTION);
        builder.addBolt(new Exclaim(), 2);
        return builder.createRemoteTopology();
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        new Meter(conf, context.getThisTaskId()); // Its file shows that the worker runs.
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        collector.emit(new Values(input.getValue(0), input.getString(1) + "!"));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id", "result"));
    }
}
