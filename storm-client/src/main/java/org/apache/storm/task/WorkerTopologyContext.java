package org.apache.storm.task;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A topology as one of its workers sees it. */
public class WorkerTopologyContext extends GeneralTopologyContext {
    /** The name of the shared executor among the default resources. */
    public static final String SHARED_EXECUTOR = "executor";

    final Map<String, Object> userResources;
    private final Map<String, Object> defaultResources;
    private final String codeDir;
    private final String pidDir;
    private final Integer workerPort;
    private final List<Integer> workerTasks;
    private final @Nullable AtomicReference<Map<Integer, NodeInfo>> taskToNodePort;
    private final @Nullable String assignmentId;
    private final @Nullable AtomicReference<Map<String, String>> nodeToHost;

    /** Workers make contexts; unit tests may too, with null for whatever they never ask about. */
    public WorkerTopologyContext(
            StormTopology topology,
            Map<String, Object> topoConf,
            Map<Integer, String> taskToComponent,
            Map<String, List<Integer>> componentToSortedTasks,
            Map<String, Map<String, Fields>> componentToStreamToFields,
            String stormId,
            String codeDir,
            String pidDir,
            Integer workerPort,
            List<Integer> workerTasks,
            Map<String, Object> defaultResources,
            Map<String, Object> userResources) {
        this(
                topology,
                topoConf,
                taskToComponent,
                componentToSortedTasks,
                componentToStreamToFields,
                stormId,
                codeDir,
                pidDir,
                workerPort,
                workerTasks,
                defaultResources,
                userResources,
                null,
                null,
                null);
    }

    /** A context that also knows where tasks run. */
    public WorkerTopologyContext(
            StormTopology topology,
            Map<String, Object> topoConf,
            Map<Integer, String> taskToComponent,
            Map<String, List<Integer>> componentToSortedTasks,
            Map<String, Map<String, Fields>> componentToStreamToFields,
            String stormId,
            String codeDir,
            String pidDir,
            Integer workerPort,
            List<Integer> workerTasks,
            Map<String, Object> defaultResources,
            Map<String, Object> userResources,
            @Nullable AtomicReference<Map<Integer, NodeInfo>> taskToNodePort,
            @Nullable String assignmentId,
            @Nullable AtomicReference<Map<String, String>> nodeToHost) {
        super(topology, topoConf, taskToComponent, componentToSortedTasks, componentToStreamToFields, stormId);
        this.codeDir = codeDir;
        this.pidDir = pidDir;
        this.workerPort = workerPort;
        this.workerTasks = workerTasks;
        this.defaultResources = defaultResources;
        this.userResources = userResources;
        this.taskToNodePort = taskToNodePort;
        this.assignmentId = assignmentId;
        this.nodeToHost = nodeToHost;
    }

    /** The tasks that run in this worker now, ascending. A rebalance can change them. */
    public List<Integer> getThisWorkerTasks() {
        return workerTasks;
    }

    /** The port of this worker's slot. */
    public Integer getThisWorkerPort() {
        return workerPort;
    }

    /** The id of this worker's supervisor, if given to the constructor. Workers do not give it. */
    public @Nullable String getAssignmentId() {
        return assignmentId;
    }

    /** The slot of each task, in worker hooks and custom groupings. Null in spouts and bolts. */
    public @Nullable AtomicReference<Map<Integer, NodeInfo>> getTaskToNodePort() {
        return taskToNodePort;
    }

    /** The host of each node, in worker hooks and custom groupings. Null in spouts and bolts. */
    public @Nullable AtomicReference<Map<String, String>> getNodeToHost() {
        return nodeToHost;
    }

    /** The folder that holds the unpacked {@code resources} of the topology's jar. */
    public String getCodeDir() {
        return codeDir;
    }

    /** The folder in which a subprocess leaves a file named by its pid, so that it ends with the worker. */
    public String getPIDDir() {
        return pidDir;
    }

    /** What a worker hook stored under this name, or null. */
    public @Nullable Object getResource(String name) {
        return userResources.get(name);
    }

    /** A thread pool that all tasks of the worker share. */
    public @Nullable ExecutorService getSharedExecutor() {
        return (ExecutorService) defaultResources.get(SHARED_EXECUTOR);
    }
}
