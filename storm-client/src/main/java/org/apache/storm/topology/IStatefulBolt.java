package org.apache.storm.topology;

import java.util.Map;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/**
 * A bolt with state. It anchors what it emits and acks its inputs, and each ack takes effect once the state that
 * includes that input is committed.
 */
public interface IStatefulBolt<T extends State> extends IStatefulComponent<T> {
    /** Called once on the worker, before {@link #initState}. */
    void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector);

    /** Processes one input. */
    void execute(Tuple input);

    /** Called when the task ends in good order. */
    void cleanup();
}
