package io.gale.ui.metrics;

import io.gale.generated.Control;
import io.gale.generated.TopologyGlance;
import io.gale.generated.WorkerState;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** What Nimbus knows without the workers' figures: daemons, topologies and workers. */
final class ClusterMetrics {
    private static final List<String> STATUSES = List.of("ACTIVE", "INACTIVE", "REBALANCING", "KILLED", "BROKEN");

    private final Scrape scrape = new Scrape();

    /** By topology id. The label is the name, which outlasts a new submit. */
    private final Map<String, Labels> topologies = new HashMap<>();

    private ClusterMetrics() {}

    /** Takes every metric of the cluster. */
    static Scrape collect(Control.Iface nimbus) throws TException {
        ClusterMetrics metrics = new ClusterMetrics();
        ClusterSummary cluster = nimbus.getClusterInfo();
        metrics.addDaemons(cluster);
        for (TopologySummary topology : cluster.get_topologies()) {
            metrics.addTopology(nimbus, topology);
        }
        nimbus.getWorkerStates(null).forEach(metrics::addWorker);
        nimbus.getTopologyGlances(null).forEach(metrics::addLastError);
        return metrics.scrape;
    }

    private void addDaemons(ClusterSummary cluster) {
        scrape.gauge(Metric.NIMBUS_UP, Labels.EMPTY, true);
        scrape.gauge(Metric.NIMBUSES, Labels.EMPTY, cluster.get_nimbuses_size());
        scrape.gauge(Metric.SUPERVISORS, Labels.EMPTY, cluster.get_supervisors_size());
        for (SupervisorSummary supervisor : cluster.get_supervisors()) {
            Labels labels = Labels.of("supervisor", supervisor.get_supervisor_id(), "host", supervisor.get_host());
            scrape.gauge(Metric.SUPERVISOR_SLOTS, labels, supervisor.get_num_workers());
            scrape.gauge(Metric.SUPERVISOR_SLOTS_USED, labels, supervisor.get_num_used_workers());
        }
    }

    private void addTopology(Control.Iface nimbus, TopologySummary topology) throws TException {
        Labels labels = Labels.of("topology", topology.get_name());
        topologies.put(topology.get_id(), labels);
        for (String status : STATUSES) {
            scrape.gauge(Metric.TOPOLOGY_STATUS, labels.add("status", status), status.equals(topology.get_status()));
        }
        scrape.gauge(Metric.TOPOLOGY_UPTIME_SECONDS, labels, topology.get_uptime_secs());
        scrape.gauge(Metric.TOPOLOGY_WORKERS, labels, topology.get_num_workers());
        try {
            TopologyMetrics.collect(nimbus, topology, labels, scrape);
        } catch (NotAliveException e) {
            // It is broken, as its status says, or has ended since it was listed. The others are still wanted.
        }
    }

    private void addWorker(WorkerState worker) {
        Labels topology = topologies.get(worker.get_id().get_topology_id());
        if (topology == null) {
            return;
        }
        Labels labels = topology.add("host", worker.get_id().get_host())
                .add("port", String.valueOf(worker.get_id().get_port()));
        scrape.gauge(Metric.WORKER_UP, labels, worker.is_set_uptime_secs());
        scrape.gauge(Metric.WORKER_FAILED_LAUNCHES, labels, worker.get_failures());
        if (worker.is_set_uptime_secs()) {
            scrape.gauge(Metric.WORKER_UPTIME_SECONDS, labels, worker.get_uptime_secs());
        }
    }

    private void addLastError(TopologyGlance glance) {
        Labels topology = topologies.get(glance.get_id());
        if (topology != null && glance.is_set_last_error_millis()) {
            scrape.gauge(Metric.TOPOLOGY_LAST_ERROR_TIMESTAMP_SECONDS, topology, glance.get_last_error_millis() / 1e3);
        }
    }
}
