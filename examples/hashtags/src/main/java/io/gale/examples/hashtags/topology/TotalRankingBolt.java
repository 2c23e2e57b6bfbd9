package io.gale.examples.hashtags.topology;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** On each tick, emits the top of the intermediate rankings. Each replaces its task's last, so counts can also fall. */
final class TotalRankingBolt extends BaseBasicBolt {
    private final Map<Integer, List<Ranked>> byTask = new HashMap<>();

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (TupleUtils.isTick(input)) {
            collector.emit(new Values(Ranked.top(byTask.values().stream().flatMap(List::stream))));
        } else {
            byTask.put(input.getSourceTask(), Tuples.get(input, "ranking"));
        }
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return TupleUtils.putTickFrequencyIntoComponentConfig(new HashMap<>(), 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("ranking"));
    }
}
