package io.gale.engine.grouping;

import io.gale.engine.graph.UserObjects;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.utils.Utils;

/** Turns the groupings that a topology declares into groupers. */
public final class Groupers {
    private final WorkerTopologyContext context;
    private final Supplier<Loads> loads;
    private final boolean loadAware;

    public Groupers(WorkerTopologyContext context, Supplier<Loads> loads, boolean loadAware) {
        this.context = context;
        this.loads = loads;
        this.loadAware = loadAware;
    }

    /** Makes a grouper for any grouping but the direct one. A custom grouping is instantiated and prepared. */
    public Grouper create(GlobalStreamId stream, Grouping grouping, TaskRange tasks) {
        return switch (grouping.getSetField()) {
            case FIELDS ->
                grouping.get_fields().isEmpty()
                        ? (sender, values, emitted, targets) -> targets.add(tasks.first())
                        : new FieldsGrouper(context.getComponentOutputFields(stream), grouping.get_fields(), tasks);
            case ALL ->
                (sender, values, emitted, targets) -> {
                    for (int task = tasks.first(); task <= tasks.last(); task++) {
                        targets.add(task);
                    }
                };
            case NONE ->
                (sender, values, emitted, targets) ->
                        targets.add(tasks.first() + ThreadLocalRandom.current().nextInt(tasks.size()));
            case SHUFFLE -> new ShuffleGrouper(tasks, loads, loadAware, false);
            case LOCAL_OR_SHUFFLE -> new ShuffleGrouper(tasks, loads, loadAware, true);
            case CUSTOM_SERIALIZED ->
                custom(
                        Utils.javaDeserialize(grouping.get_custom_serialized(), CustomStreamGrouping.class),
                        stream,
                        tasks);
            case CUSTOM_OBJECT ->
                custom(UserObjects.construct(grouping.get_custom_object(), CustomStreamGrouping.class), stream, tasks);
            case DIRECT ->
                throw new IllegalArgumentException("A direct grouping has no rule: the sender names the task");
        };
    }

    private Grouper custom(CustomStreamGrouping grouping, GlobalStreamId stream, TaskRange tasks) {
        grouping.prepare(context, stream, new ArrayList<>(tasks.tasks()));
        return new CustomGrouper(grouping, tasks, loads);
    }
}
