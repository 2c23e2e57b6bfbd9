package org.apache.storm.task;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.tuple.Tuple;

/**
 * Takes tuples and may emit more. Each task runs its own deserialized copy, and calls it from one thread. An exception
 * that escapes restarts the worker.
 */
public interface IBolt extends Serializable {
    /** Called once, before the first tuple. The collector may be kept and used from any thread. */
    void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector);

    /** Takes one tuple, which must be acked or failed, now or later. */
    void execute(Tuple input);

    /** Called when the task stops in good order; not when its process is killed. */
    void cleanup();
}
