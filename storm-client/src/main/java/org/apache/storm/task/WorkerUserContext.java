package org.apache.storm.task;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The context of a worker hook, through which it hands resources to the worker's tasks. */
public class WorkerUserContext extends WorkerTopologyContext {
    /** Workers make contexts; unit tests may too, with null for whatever they never ask about. */
    public WorkerUserContext(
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
        super(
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
                taskToNodePort,
                assignmentId,
                nodeToHost);
    }

    /** Stores an object that every task of this worker can read with {@link #getResource}. */
    public void setResource(String name, Object data) {
        userResources.put(name, data);
    }
}
