package org.apache.storm.task;

import java.util.Collection;
import java.util.List;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The essential operations of a bolt's collector. {@link OutputCollector} adds the short forms. */
public interface IOutputCollector extends IErrorReporter {
    /** Emits a tuple into the trees of its anchors, and returns the tasks that it goes to. */
    List<Integer> emit(String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple);

    /** Emits a tuple into the trees of its anchors, to one task that subscribes with a direct grouping. */
    void emitDirect(int taskId, String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple);

    /** Marks an input as processed. Emit what is anchored to it first. */
    void ack(Tuple input);

    /** Fails every tree that the input belongs to. */
    void fail(Tuple input);

    /** Restarts the message timeout of every tree that the input belongs to. */
    void resetTimeout(Tuple input);

    /** Sends on what has been emitted so far. */
    void flush();
}
