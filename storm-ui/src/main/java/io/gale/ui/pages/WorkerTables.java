package io.gale.ui.pages;

import static java.util.stream.Collectors.joining;

import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import io.gale.ui.cluster.Statistics;
import io.gale.ui.view.Address;
import io.gale.ui.view.Cell;
import io.gale.ui.view.Table;
import io.gale.ui.view.Tone;
import java.util.Comparator;
import java.util.List;

/** Tables of workers, and how pages name a worker and its topology. */
public final class WorkerTables {
    private WorkerTables() {}

    public static String nameOf(WorkerId worker) {
        return worker.get_host() + ":" + worker.get_port();
    }

    /** Returns the name that a topology's id was made from. It is known even once the topology is gone. */
    public static String topologyOf(WorkerId worker) {
        return worker.get_topology_id().replaceFirst("-\\d+-\\d+$", "");
    }

    static Table<WorkerState> ofTopology(List<WorkerState> workers, Visit visit) {
        return finish(
                begin(workers)
                        .text(
                                "Supervisor",
                                worker -> Cell.of(worker.get_id().get_host())
                                        .linkedTo(Address.supervisor(worker.get_supervisor_id()))),
                visit);
    }

    static Table<WorkerState> ofSupervisor(List<WorkerState> workers, Visit visit) {
        return finish(
                begin(workers)
                        .text(
                                "Topology",
                                worker -> Cell.of(topologyOf(worker.get_id()))
                                        .linkedTo(visit.here()
                                                .topology(worker.get_id().get_topology_id()))),
                visit);
    }

    private static Table.Builder<WorkerState> begin(List<WorkerState> workers) {
        List<WorkerState> sorted = workers.stream()
                .sorted(Comparator.comparing(WorkerState::is_set_uptime_secs)
                        .thenComparing(worker -> nameOf(worker.get_id())))
                .toList();
        return Table.of("workers", "Workers", sorted, worker -> nameOf(worker.get_id()))
                .text("Worker", worker -> Cell.of(nameOf(worker.get_id())));
    }

    private static Table<WorkerState> finish(Table.Builder<WorkerState> table, Visit visit) {
        return table.text("State", WorkerTables::state)
                .text(
                        "Components",
                        worker -> Cell.of(worker.get_executors().entrySet().stream()
                                .map(entry -> entry.getKey() + (entry.getValue() > 1 ? " ×" + entry.getValue() : ""))
                                .sorted()
                                .collect(joining(", "))))
                .number("Executors", worker -> Cell.of(Statistics.executorsOf(worker)))
                .number(
                        "Uptime",
                        worker -> worker.is_set_uptime_secs() ? Cell.duration(worker.get_uptime_secs()) : Cell.NONE)
                .at(visit.here());
    }

    private static Cell state(WorkerState worker) {
        if (worker.is_set_uptime_secs()) {
            return Cell.of("Running", 2).markedIf(true, Tone.GOOD);
        }
        return worker.get_failures() > 0
                ? Cell.of("Down: " + worker.get_problem(), 0).markedIf(true, Tone.BAD)
                : Cell.of("Not heard from yet", 1).markedIf(true, Tone.QUIET);
    }
}
