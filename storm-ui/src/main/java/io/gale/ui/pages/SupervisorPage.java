package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.WorkerState;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Table;
import io.gale.ui.view.Units;
import java.util.List;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.thrift.TException;

/** One supervisor and its workers. Like Storm's, its address names an {@code id} or a {@code host}. */
public record SupervisorPage(SupervisorSummary supervisor, List<WorkerState> all, Table<WorkerState> workers)
        implements Page {

    static SupervisorPage load(Control.Iface nimbus, Visit visit) throws TException {
        String wanted = visit.here().get("host").orElseGet(() -> visit.required("id"));
        SupervisorSummary supervisor = nimbus.getClusterInfo().get_supervisors().stream()
                .filter(candidate ->
                        wanted.equals(candidate.get_supervisor_id()) || wanted.equals(candidate.get_host()))
                .findFirst()
                .orElseThrow(() -> Problem.notFound(
                        "The supervisor " + wanted + " is not up. If it comes back, this page will show it."));
        List<WorkerState> workers = nimbus.getWorkerStates(null).stream()
                .filter(worker -> worker.get_supervisor_id().equals(supervisor.get_supervisor_id()))
                .toList();
        return new SupervisorPage(supervisor, workers, WorkerTables.ofSupervisor(workers, visit));
    }

    public int executors() {
        return all.stream().mapToInt(WorkerTables::executorsOf).sum();
    }

    /** Returns what it offers to a scheduler that goes by resources. */
    public String capacity() {
        double cpu = supervisor.get_total_resources().getOrDefault("supervisor.cpu.capacity", 0.0);
        double memory = supervisor.get_total_resources().getOrDefault("supervisor.memory.capacity.mb", 0.0);
        return Units.number(cpu / 100) + " cores, " + Units.exact(Math.round(memory)) + " MB";
    }

    @Override
    public String template() {
        return "supervisor";
    }
}
