package io.gale.engine.grouping;

import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.grouping.LoadAwareCustomStreamGrouping;
import org.apache.storm.grouping.LoadMapping;
import org.jspecify.annotations.Nullable;

/** Asks the user's grouping, and keeps a load-aware one informed. */
final class CustomGrouper implements Grouper {
    private final CustomStreamGrouping grouping;
    private final TaskRange tasks;
    private final Supplier<Loads> loads;
    private long loadsVersion = -1;

    CustomGrouper(CustomStreamGrouping grouping, TaskRange tasks, Supplier<Loads> loads) {
        this.grouping = grouping;
        this.tasks = tasks;
        this.loads = loads;
    }

    @Override
    public void choose(int sender, @Nullable Object[] values, List<Object> emitted, Targets targets) {
        if (grouping instanceof LoadAwareCustomStreamGrouping aware) {
            inform(aware, loads.get());
        }
        List<Integer> chosen = grouping.chooseTasks(sender, emitted);
        if (chosen == null) {
            return;
        }
        for (int task : chosen) {
            if (!tasks.contains(task)) {
                throw new IllegalArgumentException(grouping.getClass().getName() + " chose task " + task
                        + ", which is not among the tasks " + tasks + " that it was prepared with");
            }
            targets.add(task);
        }
    }

    private void inform(LoadAwareCustomStreamGrouping aware, Loads now) {
        if (now.version() != loadsVersion) {
            loadsVersion = now.version();
            Map<Integer, Double> byTask = new HashMap<>();
            tasks.tasks().forEach(task -> byTask.put(task, (double) now.of(task).busy()));
            LoadMapping mapping = new LoadMapping();
            mapping.setLocal(byTask);
            aware.refreshLoad(mapping);
        }
    }
}
