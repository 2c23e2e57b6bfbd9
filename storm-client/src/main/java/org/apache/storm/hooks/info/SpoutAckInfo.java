package org.apache.storm.hooks.info;

import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** A spout's tuple was acked. The latency is null unless this tuple was timed. */
public class SpoutAckInfo {
    public Object messageId;
    public int spoutTaskId;
    public @Nullable Long completeLatencyMs;

    public SpoutAckInfo(Object messageId, int spoutTaskId, @Nullable Long completeLatencyMs) {
        this.messageId = messageId;
        this.spoutTaskId = spoutTaskId;
        this.completeLatencyMs = completeLatencyMs;
    }

    /** Tells each of the task's hooks. */
    public void applyOn(TopologyContext context) {
        for (ITaskHook hook : context.getHooks()) {
            hook.spoutAck(this);
        }
    }
}
