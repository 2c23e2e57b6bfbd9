package io.gale.examples.benchmark.topology;

import static java.util.Objects.requireNonNull;

import io.gale.examples.benchmark.meter.Meter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Splits sentences of ten words and counts the words. */
public final class WordCount {
    private WordCount() {}

    public static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("sentences", new Source(WordCount::sample), 2);
        builder.setBolt("split", new Split(), 2).shuffleGrouping("sentences");
        builder.setBolt("count", new Counter(), 2).fieldsGrouping("split", new Fields("word"));
        return builder.createTopology();
    }

    static Sample sample(Random random) {
        String sentence = Payloads.sentence(random);
        String[] words = words(sentence);
        return new Sample(
                sentence,
                words.length,
                Arrays.stream(words).mapToLong(String::hashCode).sum());
    }

    static String[] words(String sentence) {
        return sentence.split(" ", -1);
    }

    private static final class Split extends BaseBasicBolt {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            for (String word : words(requireNonNull(input.getString(0)))) {
                collector.emit(new Values(word, input.getValue(1)));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word", "number"));
        }
    }

    private static final class Counter extends BaseBasicBolt {
        private final Map<String, long[]> counts = new HashMap<>();
        private transient Meter meter;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            meter = new Meter(conf, context.getThisTaskId());
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            String word = requireNonNull(input.getString(0));
            counts.computeIfAbsent(word, unused -> new long[1])[0]++;
            meter.arrived(Source.numberOf(input), word.hashCode());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
