package org.apache.storm.hooks.info;

import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A bolt acked an input. The latency is -1 unless this tuple was timed. */
public class BoltAckInfo {
    public Tuple tuple;
    public int ackingTaskId;
    public @Nullable Long processLatencyMs;

    public BoltAckInfo(Tuple tuple, int ackingTaskId, @Nullable Long processLatencyMs) {
        this.tuple = tuple;
        this.ackingTaskId = ackingTaskId;
        this.processLatencyMs = processLatencyMs;
    }

    /** Tells each of the task's hooks. */
    public void applyOn(TopologyContext context) {
        for (ITaskHook hook : context.getHooks()) {
            hook.boltAck(this);
        }
    }
}
