package org.apache.storm.coordination;

import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import io.gale.drpc.Wiring;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.storm.coordination.CoordinatedBolt.IdStreamSpec;
import org.apache.storm.coordination.CoordinatedBolt.SourceArgs;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * What every batch looks like to one task.
 *
 * @param sources the components whose tuples are announced by reports
 * @param reportsDue how many reports a batch has
 * @param idStream the id stream, if there is one
 * @param awaitsId whether a batch waits for its id tuple
 * @param finishesHere whether this task is to finish the batch with a given id
 * @param reportTo the tasks that await this one's report, in ascending order
 */
record BatchShape(
        Set<String> sources,
        int reportsDue,
        @Nullable GlobalStreamId idStream,
        boolean awaitsId,
        Predicate<Object> finishesHere,
        List<Integer> reportTo) {

    static BatchShape of(TopologyContext context, Map<String, SourceArgs> sources, @Nullable IdStreamSpec ids) {
        Set<GlobalStreamId> inputs = context.getThisSources().keySet();
        int reportsDue = 0;
        for (Map.Entry<String, SourceArgs> source : sources.entrySet()) {
            String component = source.getKey();
            if (!inputs.contains(new GlobalStreamId(component, COORDINATED_STREAM_ID))) {
                throw new IllegalStateException(context.getThisComponentId() + " would wait for " + component
                        + " for ever. Add directGrouping(\"" + component + "\", Constants.COORDINATED_STREAM_ID).");
            }
            reportsDue += source.getValue().singleCount
                    ? 1
                    : context.getComponentTasks(component).size();
        }
        GlobalStreamId idStream = ids == null ? null : ids.getGlobalStreamId();
        // In a bolt that starts batches, the input picks the task. The id may go to another, or come before the input.
        boolean startsBatches = sources.isEmpty() && inputs.stream().anyMatch(input -> !input.equals(idStream));
        boolean awaitsId = idStream != null && !startsBatches;
        List<Integer> reportTo =
                context.getThisTargets().getOrDefault(COORDINATED_STREAM_ID, Map.of()).keySet().stream()
                        .flatMap(component -> context.getComponentTasks(component).stream())
                        .sorted()
                        .toList();
        return new BatchShape(
                Set.copyOf(sources.keySet()),
                reportsDue,
                idStream,
                awaitsId,
                idStream != null && awaitsId ? Wiring.receives(context, idStream) : id -> true,
                reportTo);
    }

    boolean isIdTuple(Tuple input) {
        return idStream != null
                && idStream.get_streamId().equals(input.getSourceStreamId())
                && idStream.get_componentId().equals(input.getSourceComponent());
    }
}
