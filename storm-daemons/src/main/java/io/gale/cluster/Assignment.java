package io.gale.cluster;

import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where a topology's executors run. It lacks those that no slot was found for.
 *
 * @param epoch grows with every change, and never stands for two assignments of one topology
 */
public record Assignment(long epoch, List<AssignedWorker> workers) {
    /** The assignment of a topology that has not been placed. */
    public static final Assignment NONE = new Assignment(0, List.of());

    /** Returns the worker in a slot. */
    public Optional<AssignedWorker> workerAt(String supervisorId, int port) {
        return workers.stream()
                .filter(worker -> worker.isAt(supervisorId, port))
                .findAny();
    }

    /** Returns each executor's worker, in the order of task ids. */
    public SortedMap<TaskRange, AssignedWorker> byExecutor() {
        SortedMap<TaskRange, AssignedWorker> places = new TreeMap<>();
        for (AssignedWorker worker : workers) {
            worker.executors().forEach(executor -> places.put(executor, worker));
        }
        return places;
    }
}
