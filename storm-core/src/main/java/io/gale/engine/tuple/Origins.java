package io.gale.engine.tuple;

import io.gale.topology.Components;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.storm.Constants;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;

/** Every origin of a topology. Each worker numbers them alike, from the topology alone. Immutable. */
public final class Origins {
    private final Origin[] byId;
    private final Map<Integer, List<Origin>> byTask = new HashMap<>();
    private final int streamCount;

    public Origins(StormTopology topology, GeneralTopologyContext context) {
        List<Origin> all = new ArrayList<>();
        all.add(new Origin(
                context,
                Constants.SYSTEM_COMPONENT_ID,
                (int) Constants.SYSTEM_TASK_ID,
                Constants.SYSTEM_TICK_STREAM_ID,
                new Fields("rate_secs"),
                0,
                0));
        int streams = 1;
        for (Map.Entry<String, ComponentCommon> entry : Components.of(topology).entrySet()) {
            String component = entry.getKey();
            for (String stream : new TreeSet<>(entry.getValue().get_streams().keySet())) {
                Fields fields = context.getComponentOutputFields(component, stream);
                for (int task : context.getComponentTasks(component)) {
                    Origin origin = new Origin(context, component, task, stream, fields, all.size(), streams);
                    all.add(origin);
                    byTask.computeIfAbsent(task, unused -> new ArrayList<>()).add(origin);
                }
                streams++;
            }
        }
        all.add(new Origin(
                context,
                Constants.SYSTEM_COMPONENT_ID,
                (int) Constants.SYSTEM_TASK_ID,
                "__verdict",
                new Fields("kind_and_root"),
                all.size(),
                streams++));
        byId = all.toArray(Origin[]::new);
        streamCount = streams;
    }

    public Origin byId(int id) {
        return byId[id];
    }

    /** The streams that a task may emit on. */
    public List<Origin> ofTask(int task) {
        return byTask.getOrDefault(task, List.of());
    }

    /** Where tick tuples come from. */
    public Origin ticks() {
        return byId[0];
    }

    /** Where the tuples come from by which ackers tell a bolt of the trees that it has started. */
    public Origin verdicts() {
        return byId[byId.length - 1];
    }

    /** One more than the highest {@link Origin#streamIndex()}. */
    public int streamCount() {
        return streamCount;
    }
}
