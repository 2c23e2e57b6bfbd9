package io.gale.examples.drpc;

import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Serves the function {@code exclamation}, which adds an exclamation mark to its argument. */
public final class ExclamationTopology {
    static final String FUNCTION = "exclamation";

    private ExclamationTopology() {}

    public static void main(String[] args) throws Exception {
        StormSubmitter.submitTopology(FUNCTION, new Config(), topology());
        System.out.println("Call it with: storm drpc-client " + FUNCTION + " hello");
    }

    static StormTopology topology() {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder(FUNCTION);
        builder.addBolt(new Exclaim(), 3);
        return builder.createRemoteTopology();
    }

    private static final class Exclaim extends BaseBasicBolt {
        @Override
        public void execute(Tuple request, BasicOutputCollector collector) {
            collector.emit(new Values(request.getValue(0), request.getString(1) + "!"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "result"));
        }
    }
}
