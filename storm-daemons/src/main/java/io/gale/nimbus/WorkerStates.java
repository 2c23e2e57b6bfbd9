package io.gale.nimbus;

import static java.util.stream.Collectors.toMap;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.SlotReport;
import io.gale.cluster.TopologyRecord;
import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells clients which workers the assignments in force have, and how each is doing. */
final class WorkerStates {
    private WorkerStates() {}

    static List<WorkerState> of(Leader leader, List<TopologyRecord> topologies) {
        List<WorkerState> states = new ArrayList<>();
        for (TopologyRecord topology : topologies) {
            TaskLayout layout = TaskLayout.of(topology.submission().taskCounts());
            for (AssignedWorker worker : topology.assignment().workers()) {
                Map<String, Integer> executors = new TreeMap<>();
                worker.executors()
                        .forEach(tasks -> executors.merge(layout.componentOf(tasks.first()), 1, Integer::sum));
                Sighting sighting = leader.sight(topology, worker);
                SlotReport slot = sighting.slot();
                WorkerState state = new WorkerState(
                        new WorkerId(topology.id(), worker.host(), worker.port()),
                        worker.supervisorId(),
                        executors,
                        slot == null ? 0 : slot.failures(),
                        sighting.problem());
                state.set_tasks(worker.executors().stream()
                        .collect(toMap(tasks -> layout.componentOf(tasks.first()), TaskRange::size, Integer::sum)));
                sighting.status().ifPresent(status -> state.set_uptime_secs((int) (status.uptimeMillis() / 1000)));
                states.add(state);
            }
        }
        return states;
    }
}
