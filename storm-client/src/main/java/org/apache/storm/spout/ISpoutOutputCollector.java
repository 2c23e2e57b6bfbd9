package org.apache.storm.spout;

import java.util.List;
import org.apache.storm.task.IErrorReporter;
import org.jspecify.annotations.Nullable;

/** The essential operations of a spout's collector. {@link SpoutOutputCollector} adds the short forms. */
public interface ISpoutOutputCollector extends IErrorReporter {
    /** Emits a tuple, tracked if it has a message id, and returns the tasks that it goes to. */
    List<Integer> emit(String streamId, List<Object> tuple, @Nullable Object messageId);

    /** Emits a tuple, tracked if it has a message id, to one task that subscribes with a direct grouping. */
    void emitDirect(int taskId, String streamId, List<Object> tuple, @Nullable Object messageId);

    /** How many tracked tuples await their ack or fail. */
    long getPendingCount();

    /** Sends on what has been emitted so far. */
    void flush();
}
