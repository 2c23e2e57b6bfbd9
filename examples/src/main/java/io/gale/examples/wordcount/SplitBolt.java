package io.gale.examples.wordcount;

import static java.util.Objects.requireNonNull;

import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Emits each word of a line. Being a basic bolt, it anchors the words to the line and then acks it. */
final class SplitBolt extends BaseBasicBolt {
    @Override
    public void execute(Tuple line, BasicOutputCollector collector) {
        for (String word : Words.of(requireNonNull(line.getString(0)))) {
            collector.emit(new Values(word));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("word"));
    }
}
