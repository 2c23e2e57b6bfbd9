package io.gale.ui.api;

import static io.gale.ui.api.Rows.count;
import static java.util.stream.Collectors.toMap;

import io.gale.boot.Installation;
import io.gale.generated.Control;
import io.gale.generated.WorkerState;
import io.gale.text.Secrets;
import io.gale.ui.cluster.Supervisors;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        Supervisors supervisors = Supervisors.of(cluster);
        return new Row()
                .with("stormVersion", Installation.STORM_VERSION)
                .with("galeVersion", Installation.version())
                .with("supervisors", supervisors.all().size())
                .with("topologies", cluster.get_topologies_size())
                .with(slots(supervisors))
                .with("executorsTotal", count(cluster.get_topologies(), TopologySummary::get_num_executors))
                .with("tasksTotal", count(cluster.get_topologies(), TopologySummary::get_num_tasks))
                .with(resources(supervisors))
                .withDecimal("memAssignedPercentUtil", percent(supervisors.usedMemory(), supervisors.memory()))
                .withDecimal("cpuAssignedPercentUtil", percent(supervisors.usedCpu(), supervisors.cpu()));
    }

    static Row nimbuses(Control.Iface nimbus) throws TException {
        List<NimbusSummary> nimbuses = nimbus.getClusterInfo().get_nimbuses();
        return new Row()
                .with("nimbuses", nimbuses.stream().map(ClusterRoutes::row).toList());
    }

    static Row supervisors(Control.Iface nimbus) throws TException {
        return list(Supervisors.of(nimbus.getClusterInfo()));
    }

    /** One supervisor, or all of one host, with their workers. */
    static Row supervisor(Control.Iface nimbus, Context request) throws TException {
        String id = request.queryParam("id");
        String host = request.queryParam("host");
        ClusterSummary cluster = nimbus.getClusterInfo();
        Supervisors chosen;
        if (id != null) {
            chosen = Supervisors.of(cluster).withId(id);
        } else if (host != null) {
            chosen = Supervisors.of(cluster).onHost(host);
        } else {
            throw Problem.badRequest("Name a supervisor with ?id= or ?host=. /api/v1/supervisor/summary lists them.");
        }
        if (chosen.all().isEmpty()) {
            throw Problem.notFound("No such supervisor is up. /api/v1/supervisor/summary lists those that are.");
        }
        Map<String, String> names =
                cluster.get_topologies().stream().collect(toMap(TopologySummary::get_id, TopologySummary::get_name));
        List<Row> workers = new ArrayList<>();
        for (WorkerState worker : nimbus.getWorkerStates(null)) {
            String name = names.get(worker.get_id().get_topology_id());
            if (name != null && chosen.run(worker)) {
                workers.add(Rows.worker(worker, name, TopologyQuery.asksForSystem(request)));
            }
        }
        return list(chosen).with("workers", workers);
    }

    private static Row list(Supervisors supervisors) {
        return new Row()
                .with(
                        "supervisors",
                        supervisors.all().stream().map(ClusterRoutes::row).toList());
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
        Supervisors alone = new Supervisors(List.of(supervisor));
        return new Row()
                .with("id", supervisor.get_supervisor_id())
                .with("host", supervisor.get_host())
                .withUptime("uptime", supervisor.get_uptime_secs())
                .with(slots(alone))
                .with(resources(alone))
                .with("usedMem", supervisor.get_used_mem())
                .with("usedCpu", supervisor.get_used_cpu())
                .with("version", supervisor.get_version())
                .with("blacklisted", supervisor.is_blacklisted());
    }

    private static Row slots(Supervisors supervisors) {
        return new Row()
                .with("slotsTotal", supervisors.slots())
                .with("slotsUsed", supervisors.usedSlots())
                .with("slotsFree", supervisors.freeSlots());
    }

    private static Row resources(Supervisors supervisors) {
        return new Row()
                .with("totalMem", supervisors.memory())
                .with("totalCpu", supervisors.cpu())
                .with("availMem", supervisors.freeMemory())
                .with("availCpu", supervisors.freeCpu());
    }

    private static double percent(double part, double whole) {
        return whole > 0 ? 100 * part / whole : 0;
    }
}
