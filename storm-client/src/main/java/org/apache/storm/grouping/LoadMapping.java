package org.apache.storm.grouping;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest {@link Load} of each task. Thread-safe. */
public class LoadMapping {
    private static final Load UNKNOWN = new Load(false, 1.0, 1.0);

    private volatile Map<Integer, Load> local = Map.of();
    private volatile Map<Integer, Load> remote = Map.of();

    /** Replaces the loads of the tasks in this worker. */
    public void setLocal(@Nullable Map<Integer, Double> loads) {
        Map<Integer, Load> next = new HashMap<>();
        if (loads != null) {
            loads.forEach((task, load) -> next.put(task, new Load(true, load, 0.0)));
        }
        local = next;
    }

    /** Replaces the loads of the tasks in other workers. */
    public void setRemote(@Nullable Map<Integer, Load> loads) {
        remote = loads == null ? Map.of() : new HashMap<>(loads);
    }

    /** A task's load; full if it is not known. */
    public Load getLoad(int task) {
        return local.getOrDefault(task, remote.getOrDefault(task, UNKNOWN));
    }

    /** A task's load as one number, from 0 to 1. */
    public double get(int task) {
        return getLoad(task).getLoad();
    }
}
