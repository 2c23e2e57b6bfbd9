package io.gale.ui.api;

import io.gale.generated.WorkerState;
import io.gale.ui.cluster.Statistics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.storm.generated.DebugOptions;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.utils.Utils;

/** The objects and sums that several routes have in common. */
final class Rows {
    private Rows() {}

    /** Every Nimbus that is up keeps a copy of every topology's files. */
    static Row topology(TopologySummary topology, int nimbuses) {
        return new Row()
                .withId("id", topology.get_id())
                .with("name", topology.get_name())
                .with("owner", topology.get_owner())
                .with("status", topology.get_status())
                .withUptime("uptime", topology.get_uptime_secs())
                .with("tasksTotal", topology.get_num_tasks())
                .with("workersTotal", topology.get_num_workers())
                .with("executorsTotal", topology.get_num_executors())
                .with("replicationCount", topology.get_status().equals("BROKEN") ? 0 : nimbuses)
                .with("schedulerInfo", topology.get_sched_status())
                .with("stormVersion", topology.get_storm_version())
                .with("requestedMemOnHeap", topology.get_requested_memonheap())
                .with("requestedMemOffHeap", topology.get_requested_memoffheap())
                .with("requestedTotalMem", requestedMemory(topology))
                .with("requestedCpu", topology.get_requested_cpu())
                .with("assignedMemOnHeap", topology.get_assigned_memonheap())
                .with("assignedMemOffHeap", topology.get_assigned_memoffheap())
                .with("assignedTotalMem", assignedMemory(topology))
                .with("assignedCpu", topology.get_assigned_cpu());
    }

    static double requestedMemory(TopologySummary topology) {
        return topology.get_requested_memonheap() + topology.get_requested_memoffheap();
    }

    static double assignedMemory(TopologySummary topology) {
        return topology.get_assigned_memonheap() + topology.get_assigned_memoffheap();
    }

    static Row worker(WorkerState worker, String topologyName, boolean withSystem) {
        Map<String, Integer> tasks = new TreeMap<>(worker.get_tasks());
        tasks.keySet().removeIf(component -> !withSystem && Utils.isSystemId(component));
        return new Row()
                .with("supervisorId", worker.get_supervisor_id())
                .with("host", worker.get_id().get_host())
                .with("port", worker.get_id().get_port())
                .with("topologyId", worker.get_id().get_topology_id())
                .with("topologyName", topologyName)
                .with("executorsTotal", Statistics.executorsOf(worker))
                .with("componentNumTasks", tasks)
                .withUptime("uptime", worker.get_uptime_secs());
    }

    /** Whether the tuples of a topology or of a component, by its id, are sampled to the event loggers. */
    static Row sampling(TopologyInfo topology, String id) {
        Map<String, DebugOptions> chosen = Objects.requireNonNullElse(topology.get_component_debug(), Map.of());
        DebugOptions options = chosen.getOrDefault(id, chosen.get(topology.get_id()));
        return new Row()
                .with("debug", options != null && options.is_enable())
                .with("samplingPct", options == null ? 0.0 : options.get_samplingpct());
    }

    /** When and where an error was reported. */
    static Row origin(ErrorInfo error) {
        return new Row()
                .with("errorTime", error.get_error_time_secs())
                .with("errorLapsedSecs", Math.max(0, Instant.now().getEpochSecond() - error.get_error_time_secs()))
                .with("errorHost", error.get_host())
                .with("errorPort", error.get_port());
    }

    static <T> int count(List<T> items, ToIntFunction<T> ofEach) {
        return items.stream().mapToInt(ofEach).sum();
    }

    static <T> double amount(List<T> items, ToDoubleFunction<T> ofEach) {
        return items.stream().mapToDouble(ofEach).sum();
    }
}
