package io.gale.streams.run;

import java.util.Map;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;

/** Runs a pipeline on each input, with checkpointed state. */
public final class StatefulPipelineBolt extends BaseStatefulBolt<KeyValueState<Object, Object>> {
    private static final long serialVersionUID = 1L;

    private final Pipeline pipeline;
    private transient OutputCollector collector;
    private transient Surroundings task;

    public StatefulPipelineBolt(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        task = pipeline.surroundings(collector);
    }

    @Override
    public void initState(KeyValueState<Object, Object> state) {
        task.setState(state);
    }

    @Override
    public void execute(Tuple input) {
        pipeline.runAlone(input, task);
        collector.ack(input);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        pipeline.declareExits(declarer);
    }
}
