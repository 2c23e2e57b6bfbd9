package io.gale.scheduler;

import io.gale.text.Json;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;

/** A topology for a scheduler to place: a chain of components, the first a spout. Tests change it between rounds. */
final class Sketch {
    /** Divisible by every small count, so that a new count replaces all of a component's executors. */
    private static final int TASKS = 27720;

    final String name;
    final Map<String, Object> conf = new HashMap<>();
    final StormTopology topology = new StormTopology(new HashMap<>(), new HashMap<>(), new HashMap<>());
    final Map<String, Integer> parallelism = new LinkedHashMap<>();
    int workers;
    private String last;

    Sketch(String name, int workers) {
        this.name = name;
        this.workers = workers;
    }

    Sketch ackers(int count) {
        parallelism.put("__acker", count);
        return this;
    }

    Sketch then(String component, int executors) {
        return then(component, executors, Map.of());
    }

    Sketch then(String component, int executors, double heapMb, double cpu) {
        return then(
                component,
                executors,
                Map.of(
                        "topology.component.resources.onheap.memory.mb", heapMb,
                        "topology.component.cpu.pcore.percent", cpu));
    }

    Sketch then(String component, int executors, Map<String, Object> componentConf) {
        ComponentCommon common = new ComponentCommon(new HashMap<>(), new HashMap<>());
        common.set_json_conf(Json.write(componentConf));
        if (last == null) {
            topology.put_to_spouts(component, new SpoutSpec(null, common));
        } else {
            common.put_to_inputs(new GlobalStreamId(last, "default"), Grouping.shuffle(new NullStruct()));
            topology.put_to_bolts(component, new Bolt(null, common));
        }
        parallelism.put(component, executors);
        last = component;
        return this;
    }

    Sketch with(String key, Object value) {
        conf.put(key, value);
        return this;
    }

    Map<TaskRange, String> executors() {
        Map<TaskRange, String> executors = new TreeMap<>();
        int first = 1;
        for (var component : parallelism.entrySet()) {
            int size = TASKS / Math.max(1, component.getValue());
            for (int index = 0; index < component.getValue(); index++) {
                executors.put(new TaskRange(first + index * size, first + (index + 1) * size - 1), component.getKey());
            }
            first += TASKS;
        }
        return executors;
    }

    @Override
    public String toString() {
        return name + parallelism + " on " + workers + " " + conf;
    }
}
