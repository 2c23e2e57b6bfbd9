package io.gale.task;

import java.util.Collection;
import java.util.List;
import org.apache.storm.hooks.info.EmitInfo;
import org.jspecify.annotations.Nullable;

/** An emit of a spout, with the message id that {@link EmitInfo} has no place for. */
public final class SpoutEmitInfo extends EmitInfo {
    private final @Nullable Object messageId;

    public SpoutEmitInfo(
            List<Object> values, String stream, int taskId, Collection<Integer> outTasks, @Nullable Object messageId) {
        super(values, stream, taskId, outTasks);
        this.messageId = messageId;
    }

    public @Nullable Object messageId() {
        return messageId;
    }
}
