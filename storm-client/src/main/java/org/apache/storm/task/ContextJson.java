package org.apache.storm.task;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.storm.generated.Grouping;

/** Describes a context in the JSON form that components in other languages expect. */
final class ContextJson {
    private ContextJson() {}

    static Map<String, Object> ofTopology(GeneralTopologyContext context) {
        Map<String, String> components = new LinkedHashMap<>();
        context.getTaskToComponent().forEach((task, component) -> components.put(task.toString(), component));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("task->component", components);
        return json;
    }

    static Map<String, Object> ofTask(TopologyContext context) {
        Map<String, Map<String, Object>> targets = new HashMap<>();
        context.getThisTargets()
                .forEach((stream, subscribers) ->
                        subscribers.forEach((subscriber, grouping) -> put(targets, stream, subscriber, grouping)));
        Map<String, Map<String, Object>> sources = new HashMap<>();
        context.getThisSources()
                .forEach((source, grouping) -> put(sources, source.get_componentId(), source.get_streamId(), grouping));

        Map<String, Object> json = ofTopology(context);
        json.put("taskid", context.getThisTaskId());
        json.put("componentid", context.getThisComponentId());
        json.put("streams", new ArrayList<>(context.getThisStreams()));
        json.put("stream->outputfields", context.getThisOutputFieldsForStreams());
        json.put("stream->target->grouping", targets);
        json.put("source->stream->grouping", sources);
        json.put("source->stream->fields", context.getThisInputFields());
        return json;
    }

    private static void put(Map<String, Map<String, Object>> table, String row, String column, Grouping grouping) {
        String type = grouping.getSetField().name();
        table.computeIfAbsent(row, key -> new HashMap<>())
                .put(
                        column,
                        grouping.is_set_fields()
                                ? Map.of("type", type, "fields", grouping.get_fields())
                                : Map.of("type", type));
    }
}
