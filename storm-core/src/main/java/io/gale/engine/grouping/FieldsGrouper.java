package io.gale.engine.grouping;

import io.gale.task.KeyHash;
import io.gale.topology.TaskRange;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Sends equal keys to the same task: the one that Storm picks, wherever Storm's choice is the same in every JVM. */
final class FieldsGrouper implements Grouper {
    private final int[] positions;
    private final int firstTask;
    private final int taskCount;

    FieldsGrouper(Fields declared, List<String> key, TaskRange tasks) {
        positions = key.stream().mapToInt(declared::fieldIndex).toArray();
        firstTask = tasks.first();
        taskCount = tasks.size();
    }

    @Override
    public void choose(int sender, @Nullable Object[] values, List<Object> emitted, Targets targets) {
        if (taskCount == 1) {
            targets.add(firstTask);
            return;
        }
        int hash = 1;
        for (int position : positions) {
            if (position >= values.length) {
                throw new IllegalArgumentException("A tuple of " + values.length + " values lacks field " + position
                        + ", by which its stream is grouped");
            }
            hash = 31 * hash + KeyHash.of(values[position]);
        }
        targets.add(firstTask + Math.floorMod(hash, taskCount));
    }
}
