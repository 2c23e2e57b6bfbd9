package io.gale.examples.hashtags.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** On each tick, emits every count and moves the window on. It stops moving when the posts end. */
final class RollingCountBolt extends BaseBasicBolt {
    private final int windowSeconds;
    private transient RollingCounts counts;
    private boolean ended;

    RollingCountBolt(int windowSeconds) {
        this.windowSeconds = windowSeconds;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        counts = new RollingCounts(windowSeconds);
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (TupleUtils.isTick(input)) {
            counts.totals().forEach(ranked -> collector.emit(new Values(ranked.key(), ranked)));
            if (!ended) {
                counts.advance();
            }
        } else if (input.getSourceStreamId().equals(PostSpout.PROGRESS)) {
            ended = Tuples.<Progress>get(input, "progress").ended();
        } else {
            counts.count(Tuples.get(input, "key"), Tuples.get(input, "spelling"));
        }
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return TupleUtils.putTickFrequencyIntoComponentConfig(new HashMap<>(), 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("key", "ranked"));
    }
}
