package io.gale.examples.testing;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** Splits lines into words, and once a minute emits how often each word came in that minute. */
public final class TallyTopology {
    private TallyTopology() {}

    /** Takes its spout as an argument, so that a test can bring its own. */
    public static StormTopology of(IRichSpout lines) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("lines", lines);
        builder.setBolt("split", new Split(), 2).shuffleGrouping("lines");
        builder.setBolt("tally", new Tally(), 2)
                .fieldsGrouping("split", new Fields("word"))
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 60);
        return builder.createTopology();
    }

    private static final class Split extends BaseBasicBolt {
        private static final Pattern SPACES = Pattern.compile("\\s+");

        @Override
        public void execute(Tuple line, BasicOutputCollector collector) {
            SPACES.splitAsStream(requireNonNull(line.getString(0))).forEach(word -> collector.emit(new Values(word)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word"));
        }
    }

    private static final class Tally extends BaseBasicBolt {
        private final Map<String, Integer> counts = new HashMap<>();

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            if (TupleUtils.isTick(input)) {
                counts.forEach((word, count) -> collector.emit(new Values(word, count)));
                counts.clear();
            } else {
                counts.merge(input.getString(0), 1, Integer::sum);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word", "count"));
        }
    }
}
