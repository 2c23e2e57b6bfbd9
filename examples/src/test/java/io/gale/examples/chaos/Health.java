package io.gale.examples.chaos;

import io.gale.examples.chaos.Host.Role;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;

/** What it means for a cluster to be whole. */
final class Health {
    private final Cluster cluster;
    private final Client client;
    private String leaderAddress = "";

    Health(Cluster cluster, Client client) {
        this.cluster = cluster;
        this.client = client;
    }

    /** Returns where the leader was at the last check. */
    String leaderAddress() {
        return leaderAddress;
    }

    /**
     * Throws unless every daemon serves and is known to the leader, the leader can write, every topology is active, and
     * the worker processes are exactly those that are assigned.
     */
    void require() throws NotYet, TException {
        cluster.requireServing(cluster.daemons());
        try (NimbusClient connection = client.connect()) {
            Nimbus.Iface nimbus = connection.getClient();
            ClusterSummary summary = nimbus.getClusterInfo();
            requireAll(Role.NIMBUS, summary.get_nimbuses_size());
            requireAll(Role.SUPERVISOR, summary.get_supervisors_size());
            Set<String> assigned = new TreeSet<>();
            for (TopologySummary topology : summary.get_topologies()) {
                NotYet.unless(
                        topology.get_status().equals("ACTIVE"), topology.get_name() + " is " + topology.get_status());
                TopologyInfo info = nimbus.getTopologyInfo(topology.get_id());
                info.get_executors()
                        .forEach(at -> assigned.add(at.get_host() + ":" + at.get_port() + " " + info.get_id()));
            }
            List<String> running = cluster.workers().stream()
                    .map(worker -> worker.slot() + " " + worker.topologyId())
                    .sorted()
                    .toList();
            NotYet.unless(
                    running.equals(List.copyOf(assigned)), "the workers are " + running + " instead of " + assigned);
            for (TopologySummary topology : summary.get_topologies()) {
                nimbus.setLogConfig(topology.get_id(), harmlessWrite());
            }
            leaderAddress = nimbus.getLeader().get_host();
        }
    }

    private void requireAll(Role role, int known) throws NotYet {
        NotYet.unless(known == cluster.daemons(role).size(), "the leader knows " + known + " of kind " + role);
    }

    private static LogConfig harmlessWrite() {
        LogLevel level = new LogLevel(LogLevelAction.UPDATE);
        level.set_target_log_level("INFO");
        LogConfig config = new LogConfig();
        config.put_to_named_logger_level("unused", level);
        return config;
    }
}
