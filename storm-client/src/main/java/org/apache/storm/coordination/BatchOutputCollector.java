package org.apache.storm.coordination;

import java.util.List;
import org.apache.storm.utils.Utils;

/** Emits for a batch bolt. Field 0 of every tuple must be the batch's id. */
public abstract class BatchOutputCollector {
    /** Emits on the default stream, and returns the tasks that the tuple goes to. */
    public List<Integer> emit(List<Object> tuple) {
        return emit(Utils.DEFAULT_STREAM_ID, tuple);
    }

    /** Emits on a stream, and returns the tasks that the tuple goes to. */
    public abstract List<Integer> emit(String streamId, List<Object> tuple);

    /** Emits to one task on the default stream. */
    public void emitDirect(int taskId, List<Object> tuple) {
        emitDirect(taskId, Utils.DEFAULT_STREAM_ID, tuple);
    }

    /** Emits to one task on a stream. */
    public abstract void emitDirect(int taskId, String streamId, List<Object> tuple);

    /** Sends on what has been emitted so far. */
    public abstract void flush();

    /** Logs an error and shows it with the component. It fails nothing. */
    public abstract void reportError(Throwable error);
}
