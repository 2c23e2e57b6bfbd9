package io.gale.nimbus;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Handover;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.engine.WorkerAddress;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyGlance;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.TopologyTimeline;
import io.gale.stats.Chronicle;
import io.gale.stats.ClusterStatistics;
import io.gale.stats.Outline;
import io.gale.topology.TaskRange;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Joins workers' statistics with the cluster's records. Thread-safe, so that none of its work falls on the leader. */
final class StatisticsDesk {
    private final ClusterStatistics statistics;
    private final MetricsDesk metrics = new MetricsDesk();
    private final Map<String, Chronicle> chronicles = new ConcurrentHashMap<>();

    /** As of the latest sample. */
    private volatile Set<String> hostsWithFreeSlots = Set.of();

    StatisticsDesk(Path folder) {
        statistics = new ClusterStatistics(folder, System::nanoTime);
    }

    MetricsDesk metrics() {
        return metrics;
    }

    void hear(String host, WorkerReport report) {
        metrics.hear(host, report);
        ByteBuffer figures = report.statistics();
        if (figures != null) {
            statistics.accept(report.topologyId(), new WorkerAddress(host, report.port()), figures);
        }
    }

    /** Drops what belongs to none of these topologies. */
    void retain(Collection<TopologyRecord> topologies) {
        metrics.retain(topologies);
        statistics.retain(topologies.stream()
                .collect(toMap(
                        TopologyRecord::id,
                        topology -> topology.workers().stream()
                                .map(StatisticsDesk::addressOf)
                                .collect(toSet()))));
    }

    void addTo(TopologyInfo info, TopologyRecord topology, Definition definition) {
        Map<TaskRange, ExecutorStats> stats = statistics.executorStats(outline(topology, definition));
        for (ExecutorSummary executor : info.get_executors()) {
            ExecutorInfo tasks = executor.get_executor_info();
            executor.set_stats(stats.get(new TaskRange(tasks.get_task_start(), tasks.get_task_end())));
        }
    }

    TopologyStatistics describe(
            TopologyRecord topology, Definition definition, StatisticsWindow window, boolean withExecutors) {
        return statistics.describe(outline(topology, definition), window, withExecutors);
    }

    /** Adds to the history of every topology, if this Nimbus leads. */
    void sample(Leadership leadership) {
        Map<TopologyRecord, Definition> topologies = new HashMap<>();
        try {
            leadership.run(leader -> leader.ledger()
                    .all()
                    .forEach(topology ->
                            leader.definitionOf(topology).ifPresent(found -> topologies.put(topology, found))));
            hostsWithFreeSlots = leadership.ask(Leader::hostsWithFreeSlots);
        } catch (TException notLeading) {
            return;
        }
        chronicles
                .keySet()
                .retainAll(topologies.keySet().stream().map(TopologyRecord::id).collect(toSet()));
        topologies.forEach((topology, definition) -> {
            Handover handover = topology.handover();
            boolean rebalanced = handover != null
                    && handover.rebalance() != 0
                    && handover.to().epoch() == topology.assignment().epoch();
            chronicles
                    .computeIfAbsent(topology.id(), id -> new Chronicle())
                    .add(
                            System.currentTimeMillis(),
                            statistics.observe(outline(topology, definition)),
                            new Chronicle.Standing(
                                    topology.active(), topology.assignment().epoch(), rebalanced));
        });
    }

    TopologyTimeline timeline(String topologyId, @Nullable String component, StatisticsWindow window) {
        return chronicles
                .getOrDefault(topologyId, new Chronicle())
                .timeline(component, window, System.currentTimeMillis());
    }

    /** To be called on the leader's thread. It only copies what {@link #sample} has worked out. */
    List<TopologyGlance> glances(Leader leader, List<TopologyRecord> topologies) {
        List<TopologyGlance> glances = new ArrayList<>();
        for (TopologyRecord topology : topologies) {
            Optional.ofNullable(chronicles.get(topology.id()))
                    .flatMap(Chronicle::glance)
                    .ifPresent(glance -> {
                        leader.errorsOf(topology).stream()
                                .findFirst()
                                .ifPresent(newest -> glance.set_last_error_millis(newest.atMillis()));
                        glances.add(glance);
                    });
        }
        return glances;
    }

    private Outline outline(TopologyRecord topology, Definition definition) {

        Map<TaskRange, WorkerAddress> places = new HashMap<>();
        topology.assignment().byExecutor().forEach((tasks, worker) -> places.put(tasks, addressOf(worker)));
        return new Outline(
                topology.id(),
                topology.name(),
                Duration.ofMillis(
                        System.currentTimeMillis() - topology.submission().submittedAtMillis()),
                definition.topology(),
                topology.shape().applyTo(definition.conf()),
                topology.submission().executorsIn(topology.shape()),
                places,
                hostsWithFreeSlots);
    }

    private static WorkerAddress addressOf(AssignedWorker worker) {
        return new WorkerAddress(worker.host(), worker.port());
    }
}
