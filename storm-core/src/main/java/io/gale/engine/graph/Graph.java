package io.gale.engine.graph;

import io.gale.engine.stats.Kind;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;

/** A topology's components and the streams between them. Immutable. */
public final class Graph {
    /** One component's interest in one stream. */
    public record Subscription(String component, TaskRange tasks, Grouping grouping) {}

    private record Edge(String from, String to) {}

    private final StormTopology topology;
    private final TaskLayout layout;
    private final Map<GlobalStreamId, List<Subscription>> subscriptions = new HashMap<>();
    private final Map<String, Set<String>> receivers = new HashMap<>();
    private final Set<Edge> backEdges = new HashSet<>();
    private final Map<String, Integer> stagesAfter = new HashMap<>();

    public Graph(StormTopology topology, TaskLayout layout) {
        this.topology = topology;
        this.layout = layout;
        layout.components()
                .forEach((component, tasks) -> inputs(component).forEach((stream, grouping) -> {
                    subscriptions
                            .computeIfAbsent(stream, unused -> new ArrayList<>())
                            .add(new Subscription(component, tasks, grouping));
                    receivers
                            .computeIfAbsent(stream.get_componentId(), unused -> new TreeSet<>())
                            .add(component);
                }));
        // Every worker must find the same back edges, so the search goes in order of name, spouts first.
        Set<String> visited = new HashSet<>();
        for (Set<String> starts :
                List.of(topology.get_spouts().keySet(), topology.get_bolts().keySet())) {
            new TreeSet<>(starts).forEach(start -> findBackEdges(start, visited, new HashSet<>()));
        }
    }

    private void findBackEdges(String from, Set<String> visited, Set<String> path) {
        if (!visited.add(from)) {
            return;
        }
        path.add(from);
        int stages = 0;
        for (String to : receivers.getOrDefault(from, Set.of())) {
            if (path.contains(to)) {
                backEdges.add(new Edge(from, to));
            } else {
                findBackEdges(to, visited, path);
                stages = Math.max(stages, 1 + stagesAfter.getOrDefault(to, 0));
            }
        }
        path.remove(from);
        stagesAfter.put(from, stages);
    }

    public TaskLayout layout() {
        return layout;
    }

    public Kind kind(String component) {
        if (component.equals(TaskLayout.ACKER)) {
            return Kind.ACKER;
        }
        return topology.get_spouts().containsKey(component) ? Kind.SPOUT : Kind.BOLT;
    }

    /** The kind of executor that runs these tasks. */
    public Kind kind(TaskRange tasks) {
        return kind(layout.componentOf(tasks.first()));
    }

    /** The serialized form of a spout or bolt. */
    public ComponentObject object(String component) {
        SpoutSpec spout = topology.get_spouts().get(component);
        return spout != null
                ? spout.get_spout_object()
                : Objects.requireNonNull(topology.get_bolts().get(component)).get_bolt_object();
    }

    /** The settings that a component was given for itself. */
    public Map<String, Object> ownConf(String component) {
        ComponentCommon common = Components.of(topology).get(component);
        return common == null ? Map.of() : Components.conf(common);
    }

    /** The streams that a component subscribes to; none unless it is a bolt. */
    public Map<GlobalStreamId, Grouping> inputs(String component) {
        Bolt bolt = topology.get_bolts().get(component);
        return bolt == null ? Map.of() : bolt.get_common().get_inputs();
    }

    /** A stream's subscribers, in order of name. */
    public List<Subscription> subscribers(GlobalStreamId stream) {
        return subscriptions.getOrDefault(stream, List.of());
    }

    /** The most bolts that a tuple passes on its way from a spout, going round no cycle. */
    public int stages() {
        return stagesAfter.values().stream().max(Integer::compare).orElse(0);
    }

    /** Whether this edge closes a cycle. Without such edges the graph has none. */
    public boolean isBackEdge(String from, String to) {
        return backEdges.contains(new Edge(from, to));
    }
}
