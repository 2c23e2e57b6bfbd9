package org.apache.storm.topology;

import java.util.List;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.tuple.Tuple;

/** The essential operations of a basic bolt's collector. */
public interface IBasicOutputCollector extends IErrorReporter {
    /** Emits a tuple anchored to the current input, and returns the tasks that it goes to. */
    List<Integer> emit(String streamId, List<Object> tuple);

    /** Emits a tuple anchored to the current input, to one task that subscribes with a direct grouping. */
    void emitDirect(int taskId, String streamId, List<Object> tuple);

    /** Restarts the message timeout of every tree that the tuple belongs to. */
    void resetTimeout(Tuple tuple);
}
