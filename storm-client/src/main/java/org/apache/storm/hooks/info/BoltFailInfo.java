package org.apache.storm.hooks.info;

import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A bolt failed an input. The latency is -1 unless this tuple was timed. */
public class BoltFailInfo {
    public Tuple tuple;
    public int failingTaskId;
    public @Nullable Long failLatencyMs;

    public BoltFailInfo(Tuple tuple, int failingTaskId, @Nullable Long failLatencyMs) {
        this.tuple = tuple;
        this.failingTaskId = failingTaskId;
        this.failLatencyMs = failLatencyMs;
    }

    /** Tells each of the task's hooks. */
    public void applyOn(TopologyContext context) {
        for (ITaskHook hook : context.getHooks()) {
            hook.boltFail(this);
        }
    }
}
