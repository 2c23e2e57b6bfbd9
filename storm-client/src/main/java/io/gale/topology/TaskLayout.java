package io.gale.topology;

import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.jspecify.annotations.Nullable;

/**
 * Which task ids belong to which component. As in Storm, ids start at 1 and the components take consecutive runs in the
 * order of their names. Immutable.
 */
public final class TaskLayout {
    /** The component that tracks tuple trees. A topology with zero ackers lacks it. */
    public static final String ACKER = "__acker";

    /** The most tasks that one topology may have, ackers included. */
    public static final int MAX_TASKS = 100_000;

    private final SortedMap<String, TaskRange> components;
    private final String[] componentOfTask;

    private TaskLayout(SortedMap<String, TaskRange> components, int taskCount) {
        this.components = Collections.unmodifiableSortedMap(components);
        this.componentOfTask = new String[taskCount];
        components.forEach((id, tasks) -> Arrays.fill(componentOfTask, tasks.first() - 1, tasks.last(), id));
    }

    /** The layout that a topology gets when it is submitted with these settings. */
    public static TaskLayout of(StormTopology topology, Map<String, ?> conf) {
        Settings settings = new Settings(conf);
        Map<String, Integer> taskCounts = new TreeMap<>();
        Components.of(topology).forEach((id, component) -> taskCounts.put(id, taskCount(component, settings)));
        taskCounts.put(
                ACKER, settings.integer(Config.TOPOLOGY_ACKER_EXECUTORS, settings.integer(Config.TOPOLOGY_WORKERS)));
        taskCounts.putAll(SystemBolts.taskCounts(conf));
        return of(taskCounts);
    }

    /**
     * The layout of components with these numbers of tasks. Those with none are left out.
     *
     * @throws IllegalArgumentException if there are more than {@link #MAX_TASKS}
     */
    public static TaskLayout of(Map<String, Integer> taskCounts) {
        long total = taskCounts.values().stream().mapToLong(count -> count).sum();
        if (total > MAX_TASKS) {
            throw new IllegalArgumentException(
                    "The topology has " + total + " tasks, but the limit is " + MAX_TASKS + ". Lower its parallelism.");
        }
        SortedMap<String, TaskRange> components = new TreeMap<>();
        int taken = 0;
        for (Map.Entry<String, Integer> component : new TreeMap<>(taskCounts).entrySet()) {
            if (component.getValue() != 0) {
                components.put(component.getKey(), new TaskRange(taken + 1, taken + component.getValue()));
                taken += component.getValue();
            }
        }
        return new TaskLayout(components, taken);
    }

    /** How many executors each component starts with: its parallelism hint, but no more than its tasks. */
    public static Map<String, Integer> executorCounts(StormTopology topology, Map<String, ?> conf) {
        Map<String, Integer> counts = of(topology, conf).taskCounts();
        Components.of(topology)
                .forEach((id, component) -> counts.computeIfPresent(id, (same, n) -> Math.min(n, hint(component))));
        return counts;
    }

    /** Each component's tasks. */
    public SortedMap<String, TaskRange> components() {
        return components;
    }

    /** Whether a component has any task. */
    public boolean has(String component) {
        return components.containsKey(component);
    }

    /** Each component's number of tasks, in a new map from which {@link #of(Map)} makes this layout again. */
    public Map<String, Integer> taskCounts() {
        Map<String, Integer> counts = new TreeMap<>();
        components.forEach((id, tasks) -> counts.put(id, tasks.size()));
        return counts;
    }

    /** The component of a task. Task -1, the source of ticks, belongs to {@code __system}. */
    public String componentOf(int task) {
        if (task >= 1 && task <= componentOfTask.length) {
            return componentOfTask[task - 1];
        }
        if (task == Constants.SYSTEM_TASK_ID) {
            return Constants.SYSTEM_COMPONENT_ID;
        }
        throw new IllegalArgumentException("There is no task " + task + "; ids run from 1 to " + taskCount());
    }

    /** The number of tasks, which is also the highest id. */
    public int taskCount() {
        return componentOfTask.length;
    }

    /**
     * Divides each component's tasks evenly among its executors, longer ranges first. A component has at least one
     * executor and at most one for each task. The result is in task order.
     */
    public List<TaskRange> executors(Map<String, Integer> executorCounts) {
        List<TaskRange> executors = new ArrayList<>();
        components.forEach((id, tasks) -> {
            int count = Math.max(1, Math.min(executorCounts.getOrDefault(id, 1), tasks.size()));
            int first = tasks.first();
            for (int i = 0; i < count; i++) {
                int size = tasks.size() / count + (i < tasks.size() % count ? 1 : 0);
                executors.add(new TaskRange(first, first + size - 1));
                first += size;
            }
        });
        return List.copyOf(executors);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskLayout layout && components.equals(layout.components);
    }

    @Override
    public int hashCode() {
        return components.hashCode();
    }

    @Override
    public String toString() {
        return components.toString();
    }

    static int hint(ComponentCommon component) {
        return component.is_set_parallelism_hint() ? component.get_parallelism_hint() : 1;
    }

    private static int taskCount(ComponentCommon component, Settings topology) {
        Settings own = new Settings(Components.conf(component));
        int wanted = own.integer(Config.TOPOLOGY_TASKS, topology.integer(Config.TOPOLOGY_TASKS, hint(component)));
        int cap = own.integer(
                Config.TOPOLOGY_MAX_TASK_PARALLELISM,
                topology.integer(Config.TOPOLOGY_MAX_TASK_PARALLELISM, Integer.MAX_VALUE));
        return Math.min(wanted, cap);
    }
}
