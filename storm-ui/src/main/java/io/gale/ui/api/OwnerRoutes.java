package io.gale.ui.api;

import static io.gale.ui.api.Rows.amount;
import static io.gale.ui.api.Rows.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.gale.generated.Control;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** What each user's topologies take of the cluster. */
final class OwnerRoutes {
    /** Storm's word where an owner is promised nothing, and Gale promises none anything. */
    private static final String NO_GUARANTEE = "N/A";

    private OwnerRoutes() {}

    static Row all(Control.Iface nimbus) throws TException {
        List<Row> owners = byOwner(nimbus.getTopologySummaries()).entrySet().stream()
                .map(owned -> row(owned.getKey(), owned.getValue()))
                .toList();
        return new Row().with("owners", owners);
    }

    static Row one(Control.Iface nimbus, Context request) throws TException {
        String owner = request.pathParam("owner");
        ClusterSummary cluster = nimbus.getClusterInfo();
        List<TopologySummary> owned = byOwner(cluster.get_topologies()).getOrDefault(owner, List.of());
        return new Row()
                .with("owners", List.of(row(owner, owned)))
                .with(TopologyRoutes.list(owned, cluster.get_nimbuses_size()));
    }

    private static Map<String, List<TopologySummary>> byOwner(List<TopologySummary> topologies) {
        return topologies.stream().collect(groupingBy(TopologySummary::get_owner, TreeMap::new, toList()));
    }

    private static Row row(String owner, List<TopologySummary> owned) {
        return new Row()
                .with("owner", owner)
                .with("totalTopologies", owned.size())
                .with("totalWorkers", count(owned, TopologySummary::get_num_workers))
                .with("totalExecutors", count(owned, TopologySummary::get_num_executors))
                .with("totalTasks", count(owned, TopologySummary::get_num_tasks))
                .with("totalMemoryUsage", amount(owned, Rows::assignedMemory))
                .with("totalCpuUsage", amount(owned, TopologySummary::get_assigned_cpu))
                .with("totalReqOnHeapMem", amount(owned, TopologySummary::get_requested_memonheap))
                .with("totalReqOffHeapMem", amount(owned, TopologySummary::get_requested_memoffheap))
                .with("totalReqMem", amount(owned, Rows::requestedMemory))
                .with("totalReqCpu", amount(owned, TopologySummary::get_requested_cpu))
                .with("totalAssignedOnHeapMem", amount(owned, TopologySummary::get_assigned_memonheap))
                .with("totalAssignedOffHeapMem", amount(owned, TopologySummary::get_assigned_memoffheap))
                .with("memoryGuarantee", NO_GUARANTEE)
                .with("cpuGuarantee", NO_GUARANTEE)
                .with("memoryGuaranteeRemaining", NO_GUARANTEE)
                .with("cpuGuaranteeRemaining", NO_GUARANTEE)
                .with("isolatedNodes", NO_GUARANTEE);
    }
}
