package io.gale.cluster;

import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What never changes once a topology is submitted.
 *
 * @param taskCounts by component, ackers too
 * @param topology the {@code StormTopology}, in Thrift's binary protocol
 * @param conf its settings, as JSON
 * @param jars its class path in order. Empty in a local cluster
 */
public record Submission(
        String id,
        String name,
        String owner,
        long submittedAtMillis,
        Map<String, Integer> taskCounts,
        StoredFile topology,
        StoredFile conf,
        List<StoredFile> jars) {

    /** Returns the executors that it has in a shape, in order, with their components. */
    public SortedMap<TaskRange, String> executorsIn(Shape shape) {
        TaskLayout layout = TaskLayout.of(taskCounts);
        SortedMap<TaskRange, String> executors = new TreeMap<>();
        layout.executors(shape.executorCounts())
                .forEach(tasks -> executors.put(tasks, layout.componentOf(tasks.first())));
        return executors;
    }

    /** Returns every file that a worker needs. */
    public List<StoredFile> files() {
        return Stream.concat(Stream.of(topology, conf), jars.stream()).toList();
    }
}
