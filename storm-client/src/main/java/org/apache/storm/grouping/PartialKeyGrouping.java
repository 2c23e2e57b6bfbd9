package org.apache.storm.grouping;

import io.gale.task.KeyHash;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key two tasks and sends each tuple to the one that this sender has used less. That evens out skewed keys,
 * at the price of two partial results per key.
 */
public class PartialKeyGrouping implements CustomStreamGrouping, Serializable {
    private static final long serialVersionUID = -1672360572274911808L;

    private final @Nullable Fields fields;
    private final AssignmentCreator assignmentCreator;
    private final TargetSelector targetSelector;
    private List<Integer> targetTasks;
    private @Nullable Fields outFields;

    /** Groups by the text of the first value. */
    public PartialKeyGrouping() {
        this(null);
    }

    /** Groups by the given fields. */
    public PartialKeyGrouping(@Nullable Fields fields) {
        this(fields, new RandomTwoTaskAssignmentCreator());
    }

    /** Groups by the given fields, with another way to give keys their tasks. */
    public PartialKeyGrouping(@Nullable Fields fields, AssignmentCreator assignmentCreator) {
        this(fields, assignmentCreator, new BalancedTargetSelector());
    }

    /** Groups by the given fields, with other ways to give keys their tasks and to pick among those. */
    public PartialKeyGrouping(
            @Nullable Fields fields, AssignmentCreator assignmentCreator, TargetSelector targetSelector) {
        this.fields = fields;
        this.assignmentCreator = assignmentCreator;
        this.targetSelector = targetSelector;
    }

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        this.targetTasks = targetTasks;
        if (fields != null) {
            outFields = context.getComponentOutputFields(stream);
        }
    }

    @Override
    public List<Integer> chooseTasks(int taskId, List<Object> values) {
        if (values.isEmpty()) {
            return List.of();
        }
        return List.of(targetSelector.chooseTask(assignmentCreator.createAssignment(targetTasks, keyOf(values))));
    }

    private byte[] keyOf(List<Object> values) {
        if (fields == null || outFields == null) {
            return String.valueOf(values.get(0)).getBytes(StandardCharsets.UTF_8);
        }
        ByteBuffer key = ByteBuffer.allocate(Integer.BYTES * fields.size());
        for (int i = 0; i < fields.size(); i++) {
            key.putInt(KeyHash.of(values.get(outFields.fieldIndex(fields.get(i)))));
        }
        return key.array();
    }

    /** Gives a key its candidate tasks: the same ones in every JVM. */
    public interface AssignmentCreator extends Serializable {
        /** The candidates for a key, from among the given tasks. */
        int[] createAssignment(List<Integer> targetTasks, byte[] key);
    }

    /** Picks the task for one tuple. */
    public interface TargetSelector extends Serializable {
        /** One of the key's candidates. */
        Integer chooseTask(int[] assignedTasks);
    }

    /** Draws two tasks with a generator that the key seeds. They differ unless there is only one. */
    public static class RandomTwoTaskAssignmentCreator implements AssignmentCreator {
        private static final long serialVersionUID = -1597181344155445766L;

        @Override
        public int[] createAssignment(List<Integer> tasks, byte[] key) {
            Random draws = new Random(Arrays.hashCode(key));
            int first = draws.nextInt(tasks.size());
            int second = draws.nextInt(tasks.size());
            return new int[] {tasks.get(first), tasks.get(second == first ? (second + 1) % tasks.size() : second)};
        }
    }

    /** Picks the candidate that it has picked least; the first of equals. */
    public static class BalancedTargetSelector implements TargetSelector {
        private static final long serialVersionUID = 6417541497755550517L;

        private final Map<Integer, Long> targetTaskStats = new HashMap<>();

        @Override
        public Integer chooseTask(int[] assignedTasks) {
            int chosen = assignedTasks[0];
            long fewest = Long.MAX_VALUE;
            for (int task : assignedTasks) {
                long sent = targetTaskStats.getOrDefault(task, 0L);
                if (sent < fewest) {
                    chosen = task;
                    fewest = sent;
                }
            }
            targetTaskStats.put(chosen, fewest + 1);
            return chosen;
        }
    }
}
