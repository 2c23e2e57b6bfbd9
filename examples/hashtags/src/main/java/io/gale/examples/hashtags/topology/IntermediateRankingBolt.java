package io.gale.examples.hashtags.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** On each tick, emits the top of its share of the hashtags. */
final class IntermediateRankingBolt extends BaseBasicBolt {
    /** Counts come every tick, but not in step with this bolt's. One that stays away this long has left the window. */
    private static final int TICKS_KEPT = 3;

    private record Heard(Ranked ranked, long tick) {}

    private final Map<String, Heard> counts = new HashMap<>();
    private long tick;

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (TupleUtils.isTick(input)) {
            tick++;
            counts.values().removeIf(heard -> tick - heard.tick() > TICKS_KEPT);
            collector.emit(new Values(Ranked.top(counts.values().stream().map(Heard::ranked))));
        } else {
            Ranked ranked = Tuples.get(input, "ranked");
            counts.put(ranked.key(), new Heard(ranked, tick));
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
