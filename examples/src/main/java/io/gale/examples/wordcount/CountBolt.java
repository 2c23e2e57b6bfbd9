package io.gale.examples.wordcount;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;

/** Counts the words that the fields grouping sends to this task, and writes the counts when the text ends. */
final class CountBolt extends BaseBasicBolt {
    private final Map<String, Long> counts = new HashMap<>();
    private final Results results;
    private int task;

    CountBolt(Results results) {
        this.results = results;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        task = context.getThisTaskId();
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        if (tuple.getSourceStreamId().equals(LineSpout.END)) {
            results.writeCounts(task, counts);
        } else {
            counts.merge(tuple.getString(0), 1L, Long::sum);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
