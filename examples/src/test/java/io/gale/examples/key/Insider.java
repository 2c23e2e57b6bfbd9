package io.gale.examples.key;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.NimbusClient;

/** Serves the function {@code status}, which asks Nimbus about a topology. Its flags try to take the key away. */
final class Insider {
    private Insider() {}

    public static void main(String[] args) throws Exception {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("status");
        builder.addBolt(new Ask());
        Config conf = new Config();
        conf.put(Config.TOPOLOGY_WORKER_CHILDOPTS, "-Dgale.key.file=/nowhere -Dgale.keyless=true");
        StormSubmitter.submitTopology("insider", conf, builder.createRemoteTopology());
    }

    private static final class Ask extends BaseBasicBolt {
        private transient Map<String, Object> conf;

        @Override
        public void prepare(Map<String, Object> topologyConf, TopologyContext context) {
            conf = topologyConf;
        }

        @Override
        public void execute(Tuple request, BasicOutputCollector collector) {
            try (NimbusClient nimbus = NimbusClient.getConfiguredClient(conf)) {
                String status = nimbus.getClient()
                        .getTopologySummaryByName(request.getString(1))
                        .get_status();
                collector.emit(new Values(request.getValue(0), status));
            } catch (TException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "result"));
        }
    }
}
