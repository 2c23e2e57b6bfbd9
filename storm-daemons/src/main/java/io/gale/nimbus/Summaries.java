package io.gale.nimbus;

import io.gale.cluster.ErrorReport;
import io.gale.cluster.EventSampling;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerStatus;
import io.gale.scheduler.placement.Resources;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.DebugOptions;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;

/** What the leader knows, in Storm's Thrift types. Used on the leader's thread; the results are the caller's own. */
final class Summaries {
    private final Leader leader;

    Summaries(Leader leader) {
        this.leader = leader;
    }

    static NimbusSummary nimbus(NimbusInfo nimbus, boolean leads) {
        return new NimbusSummary(
                nimbus.host(), nimbus.port(), secondsSince(nimbus.startedAtMillis()), leads, nimbus.version());
    }

    static LogConfig logConfig(TopologyRecord topology) {
        LogConfig config = new LogConfig();
        config.set_named_logger_level(new TreeMap<>());
        topology.logLevels().forEach((logger, timed) -> {
            LogLevel level = new LogLevel(LogLevelAction.UPDATE);
            level.set_target_log_level(timed.level());
            level.set_reset_log_level_timeout_secs(timed.timeoutSecs());
            if (timed.timeoutSecs() > 0) {
                level.set_reset_log_level_timeout_epoch(timed.setAtMillis() + timed.timeoutSecs() * 1000L);
            }
            config.put_to_named_logger_level(logger, level);
        });
        return config;
    }

    ClusterSummary cluster(Peers peers) {
        Map<String, Integer> used = new HashMap<>();
        for (TopologyRecord topology : leader.ledger().all()) {
            topology.workers().forEach(worker -> used.merge(worker.supervisorId(), 1, Integer::sum));
        }
        Map<String, Resources> reserved = new HashMap<>();
        for (TopologyRecord topology : leader.ledger().all()) {
            leader.reservationsOf(topology)
                    .bySupervisor()
                    .forEach((id, share) -> reserved.merge(id, share, Resources::plus));
        }
        ClusterSummary cluster = new ClusterSummary(new ArrayList<>(), topologies(), new ArrayList<>());
        for (SupervisorInfo info : leader.supervisors()) {
            SupervisorSummary supervisor = new SupervisorSummary(
                    info.host(),
                    secondsSince(info.startedAtMillis()),
                    info.ports().size(),
                    used.getOrDefault(info.id(), 0),
                    info.id());
            supervisor.set_version(info.version());
            supervisor.put_to_total_resources("supervisor.cpu.capacity", info.cpu());
            supervisor.put_to_total_resources("supervisor.memory.capacity.mb", info.memoryMb());
            Resources taken = reserved.getOrDefault(info.id(), Resources.NONE);
            supervisor.set_used_cpu(taken.cpu());
            supervisor.set_used_mem(taken.memoryMb());
            cluster.add_to_supervisors(supervisor);
        }
        cluster.add_to_nimbuses(nimbus(peers.self(), true));
        peers.others().forEach(standby -> cluster.add_to_nimbuses(nimbus(standby, false)));
        return cluster;
    }

    List<TopologySummary> topologies() {
        return leader.ledger().all().stream().map(this::summary).collect(Collectors.toCollection(ArrayList::new));
    }

    TopologySummary summary(TopologyRecord topology) {
        Set<TaskRange> placed = topology.assignment().byExecutor().keySet();
        TopologySummary summary = new TopologySummary(
                topology.id(),
                topology.name(),
                placed.stream().mapToInt(TaskRange::size).sum(),
                placed.size(),
                topology.assignment().workers().size(),
                secondsSince(topology.submission().submittedAtMillis()),
                status(topology));
        summary.set_owner(topology.submission().owner());
        summary.set_sched_status(remarks(topology));
        leader.definitionOf(topology)
                .ifPresent(found -> summary.set_storm_version(found.topology().get_storm_version()));
        Reservations reservations = leader.reservationsOf(topology);
        Resources requested = reservations.requested();
        summary.set_requested_memonheap(requested.onHeapMb());
        summary.set_requested_memoffheap(requested.offHeapMb());
        summary.set_requested_cpu(requested.cpu());
        Resources assigned = reservations.assigned();
        summary.set_assigned_memonheap(assigned.onHeapMb());
        summary.set_assigned_memoffheap(assigned.offHeapMb());
        summary.set_assigned_cpu(assigned.cpu());
        return summary;
    }

    TopologyInfo info(TopologyRecord topology, NumErrorsChoice errorsWanted) {
        TopologySummary summary = summary(topology);
        TopologyInfo info = new TopologyInfo(
                topology.id(),
                topology.name(),
                summary.get_uptime_secs(),
                executors(topology),
                summary.get_status(),
                errors(topology, errorsWanted));
        info.set_owner(summary.get_owner());
        info.set_sched_status(summary.get_sched_status());
        info.set_storm_version(summary.get_storm_version());
        topology.events().byComponent().forEach((component, choice) -> {
            DebugOptions options = new DebugOptions();
            options.set_enable(choice.enabled());
            options.set_samplingpct(choice.percent());
            info.put_to_component_debug(
                    component.equals(EventSampling.WHOLE_TOPOLOGY) ? topology.id() : component, options);
        });
        return info;
    }

    private List<ExecutorSummary> executors(TopologyRecord topology) {
        TaskLayout layout = TaskLayout.of(topology.submission().taskCounts());
        List<ExecutorSummary> executors = new ArrayList<>();
        topology.assignment().byExecutor().forEach((tasks, worker) -> {
            long uptimeMillis = leader.sight(topology, worker)
                    .status()
                    .map(WorkerStatus::uptimeMillis)
                    .orElse(0L);
            executors.add(new ExecutorSummary(
                    new ExecutorInfo(tasks.first(), tasks.last()),
                    layout.componentOf(tasks.first()),
                    worker.host(),
                    worker.port(),
                    (int) (uptimeMillis / 1000)));
        });
        return executors;
    }

    Map<String, List<ErrorInfo>> errors(TopologyRecord topology, NumErrorsChoice wanted) {
        Map<String, List<ErrorInfo>> byComponent = new TreeMap<>();
        topology.submission().taskCounts().keySet().forEach(component -> byComponent.put(component, new ArrayList<>()));
        for (ErrorReport error : wanted == NumErrorsChoice.NONE ? List.<ErrorReport>of() : leader.errorsOf(topology)) {
            List<ErrorInfo> newestFirst = byComponent.computeIfAbsent(error.component(), unused -> new ArrayList<>());
            if (wanted == NumErrorsChoice.ALL || newestFirst.isEmpty()) {
                ErrorInfo info = new ErrorInfo(error.text(), (int) (error.atMillis() / 1000));
                info.set_host(error.host());
                info.set_port(error.port());
                newestFirst.add(info);
            }
        }
        return byComponent;
    }

    private String status(TopologyRecord topology) {
        if (topology.isKilled()) {
            return "KILLED";
        }
        if (leader.definitionOf(topology).isEmpty()) {
            return "BROKEN";
        }
        if (topology.rebalance() != null
                || topology.moving().filter(move -> move.rebalance() != 0).isPresent()) {
            return "REBALANCING";
        }
        return topology.active() ? "ACTIVE" : "INACTIVE";
    }

    /** Why a topology is not running as it was asked to. */
    private String remarks(TopologyRecord topology) {
        if (leader.definitionOf(topology).isEmpty()) {
            return "No Nimbus that is up has its jar. Start one that has, or kill it and submit it again.";
        }
        Stream<String> failing = topology.workers().stream()
                .filter(worker -> leader.sight(topology, worker).keepsFailing())
                .limit(1)
                .map(worker -> "The worker at " + worker.address() + " keeps failing: "
                        + leader.sight(topology, worker).problem());
        return Stream.concat(leader.schedulerStatus(topology.id()).stream(), failing)
                .filter(remark -> !remark.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static int secondsSince(long wallMillis) {
        return (int) Math.max(0, (System.currentTimeMillis() - wallMillis) / 1000);
    }
}
