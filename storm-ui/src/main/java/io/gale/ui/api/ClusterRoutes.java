package io.gale.ui.api;

import static io.gale.ui.api.Rows.amount;
import static io.gale.ui.api.Rows.count;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.gale.boot.Installation;
import io.gale.generated.Control;
import io.gale.generated.WorkerState;
import io.gale.text.Secrets;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** The cluster, its Nimbuses and its supervisors. */
final class ClusterRoutes {
    private ClusterRoutes() {}

    static Object configuration(Control.Iface nimbus) throws TException {
        return Secrets.hideIn(nimbus.getNimbusConf());
    }

    static Row summary(Control.Iface nimbus) throws TException {
        ClusterSummary cluster = nimbus.getClusterInfo();
        List<SupervisorSummary> supervisors = cluster.get_supervisors();
        double memory = amount(supervisors, ClusterRoutes::memory);
        double usedMemory = amount(supervisors, SupervisorSummary::get_used_mem);
        double cpu = amount(supervisors, ClusterRoutes::cpu);
        double usedCpu = amount(supervisors, SupervisorSummary::get_used_cpu);
        return new Row()
                .with("stormVersion", Installation.STORM_VERSION)
                .with("galeVersion", Installation.version())
                .with("supervisors", supervisors.size())
                .with("topologies", cluster.get_topologies_size())
                .with(slots(supervisors))
                .with("executorsTotal", count(cluster.get_topologies(), TopologySummary::get_num_executors))
                .with("tasksTotal", count(cluster.get_topologies(), TopologySummary::get_num_tasks))
                .with(resources(supervisors))
                .withDecimal("memAssignedPercentUtil", memory > 0 ? 100 * usedMemory / memory : 0)
                .withDecimal("cpuAssignedPercentUtil", cpu > 0 ? 100 * usedCpu / cpu : 0);
    }

    static Row nimbuses(Control.Iface nimbus) throws TException {
        List<NimbusSummary> nimbuses = nimbus.getClusterInfo().get_nimbuses();
        return new Row()
                .with("nimbuses", nimbuses.stream().map(ClusterRoutes::row).toList());
    }

    static Row supervisors(Control.Iface nimbus) throws TException {
        return list(nimbus.getClusterInfo().get_supervisors());
    }

    /** One supervisor, or all of one host, with their workers. */
    static Row supervisor(Control.Iface nimbus, Context request) throws TException {
        String id = request.queryParam("id");
        String host = request.queryParam("host");
        if (id == null && host == null) {
            throw Problem.badRequest("Name a supervisor with ?id= or ?host=. /api/v1/supervisor/summary lists them.");
        }
        ClusterSummary cluster = nimbus.getClusterInfo();
        List<SupervisorSummary> chosen = cluster.get_supervisors().stream()
                .filter(each -> id != null
                        ? each.get_supervisor_id().equals(id)
                        : each.get_host().equals(host))
                .toList();
        if (chosen.isEmpty()) {
            throw Problem.notFound("No such supervisor is up. /api/v1/supervisor/summary lists those that are.");
        }
        Set<String> ids =
                chosen.stream().map(SupervisorSummary::get_supervisor_id).collect(toSet());
        Map<String, String> names =
                cluster.get_topologies().stream().collect(toMap(TopologySummary::get_id, TopologySummary::get_name));
        List<Row> workers = new ArrayList<>();
        for (WorkerState worker : nimbus.getWorkerStates(null)) {
            String name = names.get(worker.get_id().get_topology_id());
            if (name != null && ids.contains(worker.get_supervisor_id())) {
                workers.add(Rows.worker(worker, name, TopologyQuery.asksForSystem(request)));
            }
        }
        return list(chosen).with("workers", workers);
    }

    private static Row list(List<SupervisorSummary> supervisors) {
        List<Row> rows = supervisors.stream()
                .sorted(comparing(SupervisorSummary::get_host).thenComparing(SupervisorSummary::get_supervisor_id))
                .map(ClusterRoutes::row)
                .toList();
        return new Row().with("supervisors", rows);
    }

    private static Row row(NimbusSummary nimbus) {
        return new Row()
                .with("host", nimbus.get_host())
                .with("port", nimbus.get_port())
                .with("status", nimbus.is_isLeader() ? "Leader" : "Not a Leader")
                .with("version", nimbus.get_version())
                .withUptime("nimbusUpTime", nimbus.get_uptime_secs());
    }

    private static Row row(SupervisorSummary supervisor) {
        return new Row()
                .with("id", supervisor.get_supervisor_id())
                .with("host", supervisor.get_host())
                .withUptime("uptime", supervisor.get_uptime_secs())
                .with(slots(List.of(supervisor)))
                .with(resources(List.of(supervisor)))
                .with("usedMem", supervisor.get_used_mem())
                .with("usedCpu", supervisor.get_used_cpu())
                .with("version", supervisor.get_version())
                .with("blacklisted", supervisor.is_blacklisted());
    }

    private static Row slots(List<SupervisorSummary> supervisors) {
        return new Row()
                .with("slotsTotal", count(supervisors, SupervisorSummary::get_num_workers))
                .with("slotsUsed", count(supervisors, SupervisorSummary::get_num_used_workers))
                .with(
                        "slotsFree",
                        count(supervisors, each -> Math.max(0, each.get_num_workers() - each.get_num_used_workers())));
    }

    /** The default scheduler ignores capacities, so more may be used than there is. */
    private static Row resources(List<SupervisorSummary> supervisors) {
        return new Row()
                .with("totalMem", amount(supervisors, ClusterRoutes::memory))
                .with("totalCpu", amount(supervisors, ClusterRoutes::cpu))
                .with("availMem", amount(supervisors, each -> Math.max(0, memory(each) - each.get_used_mem())))
                .with("availCpu", amount(supervisors, each -> Math.max(0, cpu(each) - each.get_used_cpu())));
    }

    private static double memory(SupervisorSummary supervisor) {
        return supervisor.get_total_resources().getOrDefault("supervisor.memory.capacity.mb", 0.0);
    }

    private static double cpu(SupervisorSummary supervisor) {
        return supervisor.get_total_resources().getOrDefault("supervisor.cpu.capacity", 0.0);
    }
}
