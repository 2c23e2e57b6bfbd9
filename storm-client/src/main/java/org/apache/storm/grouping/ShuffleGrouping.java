package org.apache.storm.grouping;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.WorkerTopologyContext;

/** Deals tuples round the targets in one random order, whatever their load. */
public class ShuffleGrouping implements CustomStreamGrouping, Serializable {
    private static final long serialVersionUID = -1416968497339507677L;

    private ArrayList<List<Integer>> choices;
    private AtomicInteger current;

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        choices = new ArrayList<>();
        targetTasks.forEach(task -> choices.add(List.of(task)));
        Collections.shuffle(choices);
        current = new AtomicInteger();
    }

    @Override
    public List<Integer> chooseTasks(int taskId, List<Object> values) {
        int count = choices.size();
        return choices.get(current.getAndUpdate(turn -> (turn + 1) % count));
    }
}
