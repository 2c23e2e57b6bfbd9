package io.gale.examples.rest;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** A topology with awkward names and known counts: each spout that opens emits 100 tuples, of which 10 fail. */
public final class Metered {
    static final String NAME = "<b>\"a&b\" 100%+é?#";
    static final String SPOUT = "source";
    static final String BOLT = "<i>a/b\\c \"d\";%2F+風\n";
    static final String STREAM = "x\"} 1\\n";
    static final String ERROR = "<script>unlucky</script>";
    static final String SECRET = "hunter2";

    private Metered() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new Hundred());
        builder.setBolt(BOLT, new Picky(), 2).setNumTasks(4).fieldsGrouping(SPOUT, STREAM, new Fields("number"));
        Config conf = new Config();
        conf.put("db.password", SECRET);
        conf.put("db.url", "postgres://app:" + SECRET + "@localhost/shop");
        conf.setNumEventLoggers(1);
        conf.setMessageTimeoutSecs(300);
        StormSubmitter.submitTopology(NAME, conf, builder.createTopology());
    }

    private static final class Hundred extends BaseRichSpout {
        private transient SpoutOutputCollector collector;
        private int last;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            if (last < 100) {
                last++;
                collector.emit(STREAM, new Values(last), last);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declareStream(STREAM, new Fields("number"));
        }
    }

    private static final class Picky extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            Utils.sleep(2);
            if (tuple.getInteger(0) == 13) {
                collector.reportError(new IllegalStateException(ERROR));
            }
            if (tuple.getInteger(0) % 10 == 0) {
                throw new FailedException();
            }
            collector.emit(tuple.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("number"));
        }
    }
}
