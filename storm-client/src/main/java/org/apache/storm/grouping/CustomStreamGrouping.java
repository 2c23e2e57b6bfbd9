package org.apache.storm.grouping;

import java.io.Serializable;
import java.util.List;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.WorkerTopologyContext;

/** Chooses the tasks that receive each tuple. Every sending executor has its own deserialized copy per subscription. */
public interface CustomStreamGrouping extends Serializable {
    /** Called once, with the subscriber's tasks in ascending order. */
    void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks);

    /** The tasks, none or several, that get the values that the task {@code taskId} emits. */
    List<Integer> chooseTasks(int taskId, List<Object> values);
}
