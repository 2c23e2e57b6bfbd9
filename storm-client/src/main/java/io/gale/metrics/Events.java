package io.gale.metrics;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.metric.IEventLogger.EventInfo;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/** The tuples that tell event loggers of an emit. */
public final class Events {
    public static final String STREAM = "__eventlog";

    static final List<String> FIELDS = List.of("component-id", "message-id", "ts", "values");

    private Events() {}

    /** A message id need not be fit to cross workers, so any but the plainest goes as its text. */
    public static List<Object> toValues(String component, @Nullable Object messageId, List<Object> emitted) {
        boolean plain = messageId == null || messageId instanceof Long || messageId instanceof Integer;
        return new Values(
                component,
                plain ? messageId : String.valueOf(messageId),
                Time.currentTimeMillis(),
                new ArrayList<>(emitted));
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // toValues made the tuple
    static EventInfo of(Tuple tuple) {
        return new EventInfo(
                tuple.getLong(2), tuple.getSourceComponent(), tuple.getSourceTask(), tuple.getValue(1), (List<Object>)
                        tuple.getValue(3));
    }
}
