package io.gale.examples.pages;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A topology with markup and URL syntax wherever a user can put text. One bolt fails tuples, and one never returns. */
public final class Hostile {
    static final String MARKUP = "\"'><img class=injected src=x onerror=alert(1)>";
    static final String NAME = "é %41+&#?;" + MARKUP;
    static final String BOLT = "../</script>%2F&id=" + MARKUP;
    static final String STREAM = "stream" + MARKUP;
    static final int OPENING_LINES = 3_000;

    private static final Logger LOG = LoggerFactory.getLogger(Hostile.class);

    private Hostile() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Orders.Till(10));
        builder.setBolt(BOLT, new Complainer())
                .setNumTasks(2)
                .shuffleGrouping("source")
                .addConfiguration("key" + MARKUP, "value" + MARKUP);
        builder.setBolt("sleeper", tuple -> Utils.sleep(Long.MAX_VALUE / 2))
                .fieldsGrouping(BOLT, STREAM, new Fields(MARKUP));
        StormSubmitter.submitTopology(NAME, new Config(), builder.createTopology());
    }

    private static final class Complainer extends BaseRichBolt {
        private static final long serialVersionUID = 1;

        private transient OutputCollector collector;
        private long seen;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector opened) {
            collector = opened;
            if (context.getThisTaskIndex() == 0) {
                for (int line = 1; line <= OPENING_LINES; line++) {
                    LOG.info("Opening line {}.", line);
                }
                collector.emit(STREAM, new Values(1));
            }
        }

        @Override
        public void execute(Tuple tuple) {
            LOG.warn("Refusing tuple {} {}", tuple.getValue(1), MARKUP);
            LOG.debug("A detail");
            if (++seen <= 2) {
                collector.reportError(new IllegalStateException("Bad tuple " + tuple.getValue(1) + " " + MARKUP));
            }
            collector.fail(tuple);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declareStream(STREAM, new Fields(MARKUP));
        }
    }
}
