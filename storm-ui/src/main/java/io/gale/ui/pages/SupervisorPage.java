package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.WorkerState;
import io.gale.ui.cluster.Statistics;
import io.gale.ui.cluster.Supervisors;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Table;
import io.gale.ui.view.Units;
import java.util.List;
import java.util.Optional;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.thrift.TException;

/**
 * A supervisor by its {@code id}, or all those of a {@code host}, with their workers.
 *
 * @param each shown only if there are several
 */
public record SupervisorPage(
        Supervisors supervisors, Table<SupervisorSummary> each, List<WorkerState> all, Table<WorkerState> workers)
        implements Page {

    static SupervisorPage load(Control.Iface nimbus, Visit visit) throws TException {
        Optional<String> host = visit.here().get("host");
        String wanted = host.orElseGet(() -> visit.required("id"));
        Supervisors up = Supervisors.of(nimbus.getClusterInfo());
        Supervisors chosen = host.isPresent() ? up.onHost(wanted) : up.withId(wanted);
        if (chosen.all().isEmpty()) {
            throw Problem.notFound(
                    "The supervisor " + wanted + " is not up. If it comes back, this page will show it.");
        }
        List<WorkerState> workers =
                nimbus.getWorkerStates(null).stream().filter(chosen::run).toList();
        return new SupervisorPage(
                chosen,
                DaemonTables.supervisors(chosen, visit.here()),
                workers,
                WorkerTables.ofSupervisor(workers, visit));
    }

    public int executors() {
        return all.stream().mapToInt(Statistics::executorsOf).sum();
    }

    /** Returns what is offered to a scheduler that goes by resources. */
    public String capacity() {
        return Units.number(supervisors.cpu() / 100) + " cores, " + Units.exact(Math.round(supervisors.memory()))
                + " MB";
    }

    @Override
    public String template() {
        return "supervisor";
    }
}
