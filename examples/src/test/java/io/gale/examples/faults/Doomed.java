package io.gale.examples.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichSpout;

/** {@code Doomed NAME FILE}: a topology whose worker throws, or hoards memory, for as long as the file exists. */
public final class Doomed {
    static final String HOARD = "hoard";
    static final String COMPLAINT = "The database is on fire";
    static final String ALIVE = "This worker will live";

    private Doomed() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("doomed", new Spout(args[1]));
        Config conf = new Config();
        conf.put("worker.heap.memory.mb", 48);
        StormSubmitter.submitTopology(args[0], conf, builder.createTopology());
    }

    private static final class Spout extends BaseRichSpout {
        private final String curse;
        private final List<byte[]> hoard = new ArrayList<>();
        private boolean hoards;

        Spout(String curse) {
            this.curse = curse;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            if (!Files.exists(Path.of(curse))) {
                System.out.println(ALIVE);
            } else if (curse.endsWith(HOARD)) {
                hoards = true;
            } else {
                throw new IllegalStateException(COMPLAINT);
            }
        }

        @Override
        public void nextTuple() {
            if (hoards) {
                hoard.add(new byte[1 << 20]);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
