package org.apache.storm.topology;

import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.windowing.TimestampExtractor;
import org.apache.storm.windowing.TupleWindow;
import org.jspecify.annotations.Nullable;

/** A bolt that is given its input a window at a time. Its inputs are acked for it, and one thread makes all calls. */
public interface IWindowedBolt extends IComponent {
    /** Called once, before any window. An emit that names no anchors is anchored to the whole current window. */
    void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector);

    /** Processes a window, which is never empty. */
    void execute(TupleWindow inputWindow);

    /** Called when the task is stopped or moved. Windows that are still open are not executed. */
    void cleanup();

    /** What reads a tuple's event time, or null for windows in processing time. */
    @Nullable
    TimestampExtractor getTimestampExtractor();
}
