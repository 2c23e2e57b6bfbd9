package io.gale.task;

import io.gale.blob.BlobVersions;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.storm.Constants;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.api.IMetric;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.task.WorkerUserContext;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** What the tasks of one worker share, and the maker of the contexts through which they see it. Thread-safe. */
public final class WorkerScope {
    private final String topologyId;
    private final StormTopology topology;
    private final Map<String, Object> conf;
    private final int port;
    private final String codeDir;
    private final String pidDir;
    private final Supplier<List<Integer>> workerTasks;
    private final Map<Integer, String> taskToComponent = new HashMap<>();
    private final Map<String, List<Integer>> componentToTasks = new HashMap<>();
    private final Map<String, Map<String, Fields>> streamFields;
    private final Map<String, Object> defaultResources;
    private final Map<String, Object> userResources = Collections.synchronizedMap(new HashMap<>());
    private final StormMetricRegistry metrics = new StormMetricRegistry();
    private final AtomicReference<Map<Integer, NodeInfo>> taskToNodePort = new AtomicReference<>(Map.of());
    private final AtomicReference<Map<String, String>> nodeToHost = new AtomicReference<>(Map.of());
    private final WorkerUserContext workerContext;
    private volatile @Nullable String ownNode;

    /** Describes a worker. Its contexts hide the system parts of the topology.
     * {@code workerTasks} gives the tasks that it runs at the moment of asking, ascending. */
    public WorkerScope(
            String topologyId,
            StormTopology topology,
            Map<String, Object> conf,
            TaskLayout layout,
            int port,
            Path codeDir,
            Path pidDir,
            Supplier<List<Integer>> workerTasks,
            ExecutorService sharedExecutor) {
        this.topologyId = topologyId;
        this.topology = Components.withoutSystemParts(topology);
        this.conf = conf;
        this.port = port;
        this.codeDir = codeDir.toString();
        this.pidDir = pidDir.toString();
        this.workerTasks = workerTasks;
        layout.components().forEach((component, range) -> {
            componentToTasks.put(component, range.tasks());
            range.tasks().forEach(task -> taskToComponent.put(task, component));
        });
        streamFields = streamFields(topology);
        defaultResources = Map.of(WorkerTopologyContext.SHARED_EXECUTOR, sharedExecutor);
        workerContext = new WorkerContext();
    }

    /** The context for worker hooks, custom groupings and tuples. */
    public WorkerUserContext workerContext() {
        return workerContext;
    }

    /** Says where this worker and each placed task are. A node is known by the name of its host. */
    public void locate(String host, Map<Integer, NodeInfo> tasks) {
        ownNode = host;
        Map<String, String> hosts = new HashMap<>(Map.of(host, host));
        tasks.values().forEach(place -> hosts.put(place.get_node(), place.get_node()));
        nodeToHost.set(Collections.unmodifiableMap(hosts));
        taskToNodePort.set(Collections.unmodifiableMap(new HashMap<>(tasks)));
    }

    /** The context for a new instance of a task. The metrics of an earlier instance are dropped. */
    public TopologyContext taskContext(int task, Map<String, Object> executorData) {
        metrics.removeTask(task);
        return new TaskContext(task, executorData, new HashMap<>(), new AtomicBoolean());
    }

    /** Records that a task's {@code open} or {@code prepare} has returned, which ends {@code registerMetric}. */
    public void markOpened(TopologyContext context) {
        ((TaskContext) context).opened.set(true);
    }

    /** What a task has given {@code registerMetric}: by the seconds of the bucket, then by name. */
    public Map<Integer, Map<String, IMetric>> bucketedMetrics(TopologyContext context) {
        Map<Integer, Map<String, IMetric>> byBucket = new HashMap<>();
        ((TaskContext) context)
                .registered.forEach((secs, byTask) -> byTask.values().forEach(own -> byBucket.put(secs, own)));
        return byBucket;
    }

    /** The name by which the cluster knows a task's host. Empty for a context that no running worker has made. */
    public static Optional<String> hostOf(TopologyContext context) {
        return context instanceof TaskContext own ? Optional.ofNullable(own.host()) : Optional.empty();
    }

    /** The Dropwizard metrics of all tasks. */
    public StormMetricRegistry metrics() {
        return metrics;
    }

    private static Map<String, Map<String, Fields>> streamFields(StormTopology topology) {
        Map<String, Map<String, Fields>> byComponent = new HashMap<>();
        Components.of(topology).forEach((component, common) -> {
            Map<String, Fields> byStream = new HashMap<>();
            common.get_streams().forEach((stream, info) -> byStream.put(stream, new Fields(info.get_output_fields())));
            byComponent.put(component, byStream);
        });
        byComponent.put(
                Constants.SYSTEM_COMPONENT_ID, Map.of(Constants.SYSTEM_TICK_STREAM_ID, new Fields("rate_secs")));
        return byComponent;
    }

    private final class WorkerContext extends WorkerUserContext {
        WorkerContext() {
            super(
                    topology,
                    conf,
                    taskToComponent,
                    componentToTasks,
                    streamFields,
                    topologyId,
                    codeDir,
                    pidDir,
                    port,
                    List.of(),
                    defaultResources,
                    userResources,
                    taskToNodePort,
                    null,
                    nodeToHost);
        }

        @Override
        public @Nullable String getAssignmentId() {
            return ownNode;
        }

        @Override
        public List<Integer> getThisWorkerTasks() {
            return workerTasks.get();
        }
    }

    private final class TaskContext extends TopologyContext {
        private final Map<Integer, Map<Integer, Map<String, IMetric>>> registered;
        private final AtomicBoolean opened;

        TaskContext(
                int task,
                Map<String, Object> executorData,
                Map<Integer, Map<Integer, Map<String, IMetric>>> registered,
                AtomicBoolean opened) {
            super(
                    topology,
                    conf,
                    taskToComponent,
                    componentToTasks,
                    streamFields,
                    new BlobVersions(Path.of(codeDir)),
                    topologyId,
                    codeDir,
                    pidDir,
                    task,
                    port,
                    List.of(),
                    defaultResources,
                    userResources,
                    executorData,
                    registered,
                    opened,
                    metrics);
            this.registered = registered;
            this.opened = opened;
        }

        @Nullable
        String host() {
            return ownNode;
        }

        @Override
        public List<Integer> getThisWorkerTasks() {
            return workerTasks.get();
        }
    }
}
