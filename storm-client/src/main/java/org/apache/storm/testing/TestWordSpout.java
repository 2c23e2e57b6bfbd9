package org.apache.storm.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Emits one of five words at random as {@code word}, untracked, ten times a second. */
public class TestWordSpout extends BaseRichSpout {
    public static Logger LOG = LoggerFactory.getLogger(TestWordSpout.class);

    private static final long serialVersionUID = 1;

    /** Those that Storm's emits, since tests look for them. */
    private static final List<String> WORDS = List.of("bertels", "golda", "jackson", "mike", "nathan");

    private final boolean distributed;
    private transient SpoutOutputCollector collector;

    /** A distributed spout. */
    public TestWordSpout() {
        this(true);
    }

    /** Unless it is distributed, it has one task at most. */
    public TestWordSpout(boolean isDistributed) {
        distributed = isDistributed;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void nextTuple() {
        Utils.sleep(100);
        collector.emit(new Values(WORDS.get(ThreadLocalRandom.current().nextInt(WORDS.size()))));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("word"));
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return distributed ? null : new HashMap<>(Map.of(Config.TOPOLOGY_MAX_TASK_PARALLELISM, 1));
    }
}
