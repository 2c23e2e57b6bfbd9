package io.gale.nimbus;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.engine.WorkerAddress;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyStatistics;
import io.gale.stats.ClusterStatistics;
import io.gale.stats.Outline;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.TopologyInfo;

/** Joins workers' statistics with the cluster's records. Thread-safe, so that none of its work falls on the leader. */
final class StatisticsDesk {
    private final ClusterStatistics statistics;

    StatisticsDesk(Path folder) {
        statistics = new ClusterStatistics(folder, System::nanoTime);
    }

    void hear(String host, WorkerReport report) {
        ByteBuffer figures = report.statistics();
        if (figures != null) {
            statistics.accept(report.topologyId(), new WorkerAddress(host, report.port()), figures);
        }
    }

    /** Drops what belongs to none of these topologies. */
    void retain(Collection<TopologyRecord> topologies) {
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

    private static Outline outline(TopologyRecord topology, Definition definition) {
        TaskLayout layout = TaskLayout.of(topology.submission().taskCounts());
        Map<TaskRange, String> executors = new HashMap<>();
        layout.executors(topology.shape().executorCounts())
                .forEach(tasks -> executors.put(tasks, layout.componentOf(tasks.first())));
        Map<TaskRange, WorkerAddress> places = new HashMap<>();
        topology.assignment().byExecutor().forEach((tasks, worker) -> places.put(tasks, addressOf(worker)));
        return new Outline(
                topology.id(),
                topology.name(),
                Duration.ofMillis(
                        System.currentTimeMillis() - topology.submission().submittedAtMillis()),
                definition.topology(),
                topology.shape().applyTo(definition.conf()),
                executors,
                places);
    }

    private static WorkerAddress addressOf(AssignedWorker worker) {
        return new WorkerAddress(worker.host(), worker.port());
    }
}
