package org.apache.storm.topology;

import io.gale.window.bolt.LateTuple;
import io.gale.window.bolt.WindowedTask;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs a windowed bolt as a rich one. {@link TopologyBuilder} applies it. */
public class WindowedBoltExecutor implements IRichBolt {
    /** The one field of a late stream. It holds the late {@link Tuple}. */
    public static final String LATE_TUPLE_FIELD = LateTuple.FIELD;

    private static final long serialVersionUID = 2787349253237013276L;

    private final IWindowedBolt bolt;
    private transient WindowedTask task;

    public WindowedBoltExecutor(IWindowedBolt bolt) {
        this.bolt = bolt;
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        task = new WindowedTask(bolt, topoConf, context, collector);
        bolt.prepare(topoConf, context, task.collector());
        task.start();
    }

    @Override
    public void execute(Tuple input) {
        task.add(input);
    }

    @Override
    public void cleanup() {
        bolt.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        LateTuple.declareStream(bolt, declarer);
        bolt.declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return bolt.getComponentConfiguration();
    }
}
