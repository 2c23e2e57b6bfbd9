package io.gale.engine;

import io.gale.topology.TaskRange;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which worker runs each executor. Input for an executor that is missing here waits until it is placed. */
public record Placement(long epoch, Map<TaskRange, WorkerAddress> executors) {
    public Placement {
        executors = Collections.unmodifiableMap(new TreeMap<>(executors));
    }

    /** The workers that run something. */
    public Set<WorkerAddress> workers() {
        return Set.copyOf(executors.values());
    }

    /** The executors of one worker, ascending. */
    public List<TaskRange> executorsOf(WorkerAddress worker) {
        return executors.keySet().stream()
                .filter(tasks -> worker.equals(executors.get(tasks)))
                .toList();
    }
}
