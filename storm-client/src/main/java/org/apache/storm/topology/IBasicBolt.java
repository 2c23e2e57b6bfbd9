package org.apache.storm.topology;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** A bolt whose emits are anchored to the input, and whose input is acked when {@code execute} returns. */
public interface IBasicBolt extends IComponent {
    /** Called once, before the first tuple. */
    void prepare(Map<String, Object> topoConf, TopologyContext context);

    /** Takes one tuple. Throw {@link FailedException} to fail it. */
    void execute(Tuple input, BasicOutputCollector collector);

    /** Called when the task stops in good order; not when its process is killed. */
    void cleanup();
}
