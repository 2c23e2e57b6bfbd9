package org.apache.storm.testing;

import java.util.List;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.WorkerTopologyContext;

/** Sends every tuple to the first few tasks. */
public class NGrouping implements CustomStreamGrouping {
    private static final long serialVersionUID = 1;

    private final int count;
    private transient List<Integer> chosen;

    /** Sends to this many, of which the subscriber must have enough. */
    public NGrouping(Integer n) {
        count = n;
    }

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        if (count > targetTasks.size()) {
            throw new IllegalArgumentException(
                    "NGrouping(" + count + ") needs that many tasks, but there are " + targetTasks.size());
        }
        chosen = targetTasks.stream().sorted().limit(count).toList();
    }

    @Override
    public List<Integer> chooseTasks(int taskId, List<Object> values) {
        return chosen;
    }
}
