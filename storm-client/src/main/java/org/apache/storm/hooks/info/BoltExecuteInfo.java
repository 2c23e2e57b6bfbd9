package org.apache.storm.hooks.info;

import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A bolt executed an input. The latency is -1 unless this tuple was timed. */
public class BoltExecuteInfo {
    public Tuple tuple;
    public int executingTaskId;
    public @Nullable Long executeLatencyMs;

    public BoltExecuteInfo(Tuple tuple, int executingTaskId, @Nullable Long executeLatencyMs) {
        this.tuple = tuple;
        this.executingTaskId = executingTaskId;
        this.executeLatencyMs = executeLatencyMs;
    }

    /** Tells each of the task's hooks. */
    public void applyOn(TopologyContext context) {
        for (ITaskHook hook : context.getHooks()) {
            hook.boltExecute(this);
        }
    }
}
