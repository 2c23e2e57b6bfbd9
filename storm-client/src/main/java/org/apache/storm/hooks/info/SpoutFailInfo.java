package org.apache.storm.hooks.info;

import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** A spout's tuple failed. The latency is null unless this tuple was timed. */
public class SpoutFailInfo {
    public Object messageId;
    public int spoutTaskId;
    public @Nullable Long failLatencyMs;

    public SpoutFailInfo(Object messageId, int spoutTaskId, @Nullable Long failLatencyMs) {
        this.messageId = messageId;
        this.spoutTaskId = spoutTaskId;
        this.failLatencyMs = failLatencyMs;
    }

    /** Tells each of the task's hooks. */
    public void applyOn(TopologyContext context) {
        for (ITaskHook hook : context.getHooks()) {
            hook.spoutFail(this);
        }
    }
}
