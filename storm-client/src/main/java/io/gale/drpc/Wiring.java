package io.gale.drpc;

import io.gale.task.KeyHash;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** What a task can tell about a request from its tuples and the shape of the topology. */
public final class Wiring {
    /** On the coordination stream, the count that says that the sender has given the request up. */
    public static final int FAILED = -1;

    private Wiring() {}

    /** Returns the id of a tuple's request or batch. Tuples with null for an id share one. */
    public static Object idOf(Tuple tuple) {
        return Objects.requireNonNullElse(tuple.getValue(0), "null");
    }

    /** Returns how many tuples a report announces, or {@link #FAILED}. */
    public static int countOf(Tuple report) {
        return Objects.requireNonNull(report.getInteger(1));
    }

    /**
     * Returns a test of whether this task is the one that gets a request's tuple on a stream, so that the others need
     * not wait for it. Where the grouping does not follow from the id, the answer is always yes.
     */
    public static Predicate<Object> receives(TopologyContext context, GlobalStreamId stream) {
        Map<GlobalStreamId, Grouping> sources = context.getThisSources();
        Grouping grouping = sources.get(stream);
        if (grouping == null || !grouping.is_set_fields()) {
            return id -> true;
        }
        int index = context.getThisTaskIndex();
        int tasks = context.getComponentTasks(context.getThisComponentId()).size();
        if (grouping.get_fields().isEmpty()) {
            return id -> index == 0;
        }
        String idField = context.getComponentOutputFields(stream).get(0);
        return grouping.get_fields().equals(List.of(idField))
                ? id -> Math.floorMod(31 + KeyHash.of(id), tasks) == index
                : id -> true;
    }
}
