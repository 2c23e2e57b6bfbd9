package org.apache.storm.task;

import io.gale.config.Settings;
import io.gale.text.Json;
import io.gale.topology.Components;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The shape of a running topology: its components, tasks and streams. */
public class GeneralTopologyContext {
    protected Map<String, Object> topoConf;
    protected boolean doSanityCheck;

    private final StormTopology topology;
    private final Map<Integer, String> taskToComponent;
    private final Map<String, List<Integer>> componentToSortedTasks;
    private final Map<String, Map<String, Fields>> componentToStreamToFields;
    private final String stormId;

    /** Workers make contexts; unit tests may too, with null for whatever they never ask about. */
    public GeneralTopologyContext(
            StormTopology topology,
            Map<String, Object> topoConf,
            Map<Integer, String> taskToComponent,
            Map<String, List<Integer>> componentToSortedTasks,
            Map<String, Map<String, Fields>> componentToStreamToFields,
            String stormId) {
        this.topology = topology;
        this.topoConf = topoConf;
        this.taskToComponent = taskToComponent;
        this.componentToSortedTasks = componentToSortedTasks;
        this.componentToStreamToFields = componentToStreamToFields;
        this.stormId = stormId;
        this.doSanityCheck = topoConf == null || !"distributed".equals(topoConf.get(Config.STORM_CLUSTER_MODE));
    }

    /** The topology's id: its name and what makes this submission unique. */
    public String getStormId() {
        return stormId;
    }

    /** The topology as it was submitted, without system components. */
    public StormTopology getRawTopology() {
        return topology;
    }

    /** The component that a task belongs to, or null if there is no such task. */
    public @Nullable String getComponentId(int taskId) {
        return taskId == Constants.SYSTEM_TASK_ID ? Constants.SYSTEM_COMPONENT_ID : taskToComponent.get(taskId);
    }

    /** The streams that a component declares. */
    public Set<String> getComponentStreams(String componentId) {
        return getComponentCommon(componentId).get_streams().keySet();
    }

    /** A new list of a component's tasks, ascending; empty for an unknown component. */
    public List<Integer> getComponentTasks(String componentId) {
        List<Integer> tasks = componentToSortedTasks.get(componentId);
        return tasks == null ? new ArrayList<>() : new ArrayList<>(tasks);
    }

    /** The fields of a stream; an undeclared one is an {@link IllegalArgumentException}. */
    public Fields getComponentOutputFields(String componentId, String streamId) {
        Map<String, Fields> streams = componentToStreamToFields.get(componentId);
        Fields fields = streams == null ? null : streams.get(streamId);
        if (fields == null) {
            throw new IllegalArgumentException(
                    "No output fields defined for component:stream " + componentId + ":" + streamId);
        }
        return fields;
    }

    /** The fields of a stream; an undeclared one is an {@link IllegalArgumentException}. */
    public Fields getComponentOutputFields(GlobalStreamId id) {
        return getComponentOutputFields(id.get_componentId(), id.get_streamId());
    }

    /** The streams that a component subscribes to, with their groupings. */
    public Map<GlobalStreamId, Grouping> getSources(String componentId) {
        return getComponentCommon(componentId).get_inputs();
    }

    /** Who subscribes to a component: by stream, then by subscriber, the grouping. */
    public Map<String, Map<String, Grouping>> getTargets(String componentId) {
        Map<String, Map<String, Grouping>> targets = new HashMap<>();
        Components.of(topology)
                .forEach((subscriber, common) -> common.get_inputs().forEach((source, grouping) -> {
                    if (source.get_componentId().equals(componentId)) {
                        targets.computeIfAbsent(source.get_streamId(), stream -> new HashMap<>())
                                .put(subscriber, grouping);
                    }
                }));
        return targets;
    }

    /** This context as JSON. */
    public String toJSONString() {
        return Json.write(ContextJson.ofTopology(this));
    }

    /** The component of every task, system tasks included. */
    public Map<Integer, String> getTaskToComponent() {
        return taskToComponent;
    }

    /** The ids of the spouts and bolts, without system components. */
    public Set<String> getComponentIds() {
        return new HashSet<>(Components.of(topology).keySet());
    }

    /** A component's streams, inputs and settings; an unknown id is an {@link IllegalArgumentException}. */
    public ComponentCommon getComponentCommon(String componentId) {
        ComponentCommon common = Components.of(topology).get(componentId);
        if (common == null) {
            throw new IllegalArgumentException("Could not find component with id " + componentId);
        }
        return common;
    }

    /** The longest message timeout, in seconds, that the topology or any of its spouts sets. */
    public int maxTopologyMessageTimeout() {
        int longest = new Settings(topoConf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS);
        for (SpoutSpec spout : topology.get_spouts().values()) {
            Settings own = new Settings(Components.conf(spout.get_common()));
            longest = Math.max(longest, own.integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, longest));
        }
        return longest;
    }

    /** The topology's settings, without any component's own. */
    public Map<String, Object> getConf() {
        return topoConf;
    }

    /** Whether tuples get the extra checks of local mode. */
    public boolean doSanityCheck() {
        return doSanityCheck;
    }
}
