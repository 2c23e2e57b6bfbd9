package io.gale.ui.pages;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.gale.generated.Control;
import io.gale.generated.HistoryPoint;
import io.gale.generated.TopologyGlance;
import io.gale.generated.WorkerState;
import io.gale.ui.cluster.Supervisors;
import io.gale.ui.insight.Finding;
import io.gale.ui.insight.Health;
import io.gale.ui.view.Address;
import io.gale.ui.view.Cell;
import io.gale.ui.view.Table;
import io.gale.ui.view.Tone;
import io.gale.ui.view.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * The first page: every topology with its health, and the machines.
 *
 * @param all every topology, the worst off first
 */
public record ClusterPage(
        ClusterSummary cluster,
        List<Topology> all,
        Table<Topology> topologies,
        Table<SupervisorSummary> supervisors,
        Table<NimbusSummary> nimbuses)
        implements Page {

    /** A topology at a glance. */
    public record Topology(
            TopologySummary summary, @Nullable TopologyGlance glance, List<Finding> findings) {
        public Finding worst() {
            return findings.get(0);
        }

        public List<Double> throughput() {
            return glance == null ? List.of() : glance.get_throughput();
        }

        double latest(ToDoubleFunction<HistoryPoint> figure) {
            return glance == null ? 0 : figure.applyAsDouble(glance.get_latest());
        }
    }

    static ClusterPage load(Control.Iface nimbus, Visit visit) throws TException {
        ClusterSummary cluster = nimbus.getClusterInfo();
        Map<String, TopologyGlance> glances =
                nimbus.getTopologyGlances(null).stream().collect(toMap(TopologyGlance::get_id, glance -> glance));
        Map<String, List<WorkerState>> workers = nimbus.getWorkerStates(null).stream()
                .collect(groupingBy(worker -> worker.get_id().get_topology_id()));
        List<Topology> all = cluster.get_topologies().stream()
                .map(summary -> {
                    TopologyGlance glance = glances.get(summary.get_id());
                    List<WorkerState> own = workers.getOrDefault(summary.get_id(), List.of());
                    return new Topology(summary, glance, Health.of(summary, glance, own, visit.nowMillis()));
                })
                .sorted(Comparator.comparing(
                                (Topology topology) -> topology.worst().tone())
                        .thenComparing(topology -> topology.summary.get_name()))
                .toList();
        Address here = visit.here();
        return new ClusterPage(
                cluster,
                all,
                topologies(all, here),
                DaemonTables.supervisors(Supervisors.of(cluster), here),
                DaemonTables.nimbuses(cluster, here));
    }

    public long needingAttention() {
        return all.stream()
                .map(topology -> topology.worst().tone())
                .filter(tone -> tone == Tone.BAD || tone == Tone.WARN)
                .count();
    }

    public Tone worstTone() {
        return all.get(0).worst().tone();
    }

    public double throughput() {
        return all.stream()
                .mapToDouble(topology -> topology.latest(HistoryPoint::get_emitted))
                .sum();
    }

    public Supervisors machines() {
        return Supervisors.of(cluster);
    }

    public int executors() {
        return cluster.get_topologies().stream()
                .mapToInt(TopologySummary::get_num_executors)
                .sum();
    }

    @Override
    public String template() {
        return "cluster";
    }

    /** The template adds to the first three columns. */
    private static Table<Topology> topologies(List<Topology> all, Address here) {
        return Table.of("topologies", "Topologies", all, topology -> topology.summary.get_id())
                .text(
                        "Topology",
                        topology ->
                                Cell.of(topology.summary.get_name()).linkedTo(here.topology(topology.summary.get_id())))
                .text("Health", topology -> Cell.of(topology.worst().label(), all.indexOf(topology)))
                .number("Emitted", "Tuples from its spouts. The line covers up to ten minutes.", topology -> {
                    double rate = topology.latest(HistoryPoint::get_emitted);
                    return Cell.of(Units.rate(rate), rate);
                })
                .number("Failed", "Spouts' tuples that failed or timed out", topology -> {
                    double rate = topology.latest(HistoryPoint::get_failed);
                    return Cell.of(rate == 0 ? "0" : Units.rate(rate), rate).markedIf(rate > 0, Tone.BAD);
                })
                .number(
                        "Latency p99",
                        "From a spout's emit to the ack of its whole tree",
                        topology -> Cell.millis(topology.latest(HistoryPoint::get_p99_ms)))
                .number("Workers", topology -> Cell.of(topology.summary.get_num_workers()))
                .number("Executors", topology -> Cell.of(topology.summary.get_num_executors()))
                .number("Uptime", topology -> Cell.duration(topology.summary.get_uptime_secs()))
                .at(here);
    }
}
