package io.gale.examples.drpc;

import static java.util.Objects.requireNonNull;
import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.coordination.BatchBoltExecutor;
import org.apache.storm.coordination.CoordinatedBolt;
import org.apache.storm.coordination.CoordinatedBolt.IdStreamSpec;
import org.apache.storm.coordination.CoordinatedBolt.SourceArgs;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.drpc.JoinResult;
import org.apache.storm.drpc.PrepareRequest;
import org.apache.storm.drpc.ReturnResults;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Serves the function {@code text-stats}, which branches and merges and so is wired by hand:
 *
 * <pre>
 *                             ┌─ distinct ─┐
 * requests ─ prepare ─ words ─┤            ├─ merge ─ join ─ return
 *                             └─ longest ──┘
 * </pre>
 */
public final class TextStatsTopology {
    static final String FUNCTION = "text-stats";

    private static final Fields ID = new Fields("id");
    private static final Fields REQUEST = new Fields("request");

    private TextStatsTopology() {}

    public static void main(String[] args) throws Exception {
        StormSubmitter.submitTopology(FUNCTION, new Config(), topology());
        System.out.println("Call it with: storm drpc-client " + FUNCTION + " 'to be or not to be'");
    }

    static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("requests", new DRPCSpout(FUNCTION));
        builder.setBolt("prepare", new PrepareRequest()).shuffleGrouping("requests");
        builder.setBolt("words", new CoordinatedBolt(new BasicBoltExecutor(new Split())), 2)
                .shuffleGrouping("prepare", PrepareRequest.ARGS_STREAM);

        // A single task of "words" gets each request, so a single report is due.
        builder.setBolt("distinct", afterWords(new CountDistinct()), 3)
                .fieldsGrouping("words", new Fields("word"))
                .directGrouping("words", COORDINATED_STREAM_ID);
        builder.setBolt("longest", afterWords(new FindLongest()), 2)
                .shuffleGrouping("words")
                .directGrouping("words", COORDINATED_STREAM_ID);

        // All tasks of both branches report. The id stream picks the one task of "merge" that answers.
        CoordinatedBolt merge = new CoordinatedBolt(
                new BatchBoltExecutor(new Merge()),
                Map.of("distinct", SourceArgs.all(), "longest", SourceArgs.all()),
                IdStreamSpec.makeDetectSpec("prepare", PrepareRequest.ID_STREAM));
        builder.setBolt("merge", merge, 2)
                .fieldsGrouping("distinct", ID)
                .directGrouping("distinct", COORDINATED_STREAM_ID)
                .fieldsGrouping("longest", ID)
                .directGrouping("longest", COORDINATED_STREAM_ID)
                .fieldsGrouping("prepare", PrepareRequest.ID_STREAM, REQUEST);

        builder.setBolt("join", new JoinResult("prepare"), 2)
                .fieldsGrouping("merge", ID)
                .directGrouping("merge", COORDINATED_STREAM_ID)
                .fieldsGrouping("prepare", PrepareRequest.RETURN_STREAM, REQUEST);
        builder.setBolt("return", new ReturnResults()).shuffleGrouping("join");
        return builder.createTopology();
    }

    private static CoordinatedBolt afterWords(SummaryBolt bolt) {
        return new CoordinatedBolt(new BatchBoltExecutor(bolt), "words", SourceArgs.single(), null);
    }

    private static final class Split extends BaseBasicBolt {
        @Override
        public void execute(Tuple request, BasicOutputCollector collector) {
            String text = requireNonNull(request.getString(1)).strip();
            if (text.isEmpty()) {
                throw new FailedException("the text has no words");
            }
            for (String word : text.split("\\s+", -1)) {
                collector.emit(new Values(request.getValue(0), word));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "word"));
        }
    }

    private static final class CountDistinct extends SummaryBolt {
        private final Set<String> words = new HashSet<>();

        @Override
        public void execute(Tuple word) {
            words.add(word.getString(1));
        }

        @Override
        Object summary() {
            return words.size();
        }
    }

    private static final class FindLongest extends SummaryBolt {
        private int longest;

        @Override
        public void execute(Tuple input) {
            String word = requireNonNull(input.getString(1));
            longest = Math.max(longest, word.codePointCount(0, word.length()));
        }

        @Override
        Object summary() {
            return longest;
        }
    }

    private static final class Merge extends SummaryBolt {
        private int distinct;
        private int longest;

        @Override
        public void execute(Tuple partial) {
            int value = requireNonNull(partial.getInteger(1));
            if (partial.getSourceComponent().equals("distinct")) {
                distinct += value;
            } else {
                longest = Math.max(longest, value);
            }
        }

        @Override
        Object summary() {
            return distinct + " distinct words, the longest of " + longest + " characters";
        }
    }
}
