package io.gale.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Constants;
import org.apache.storm.metric.api.IMetricsConsumer.DataPoint;
import org.apache.storm.metric.api.IMetricsConsumer.TaskInfo;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * One task's values for one period, on their way to the consumers. As a tuple it is made of types that every Kryo
 * knows, but for the values themselves.
 *
 * @param endSecs since the epoch
 * @param values by the name of their metric
 */
public record Bucket(
        String host, int port, String component, int task, long endSecs, int lengthSecs, Map<String, Object> values) {

    public static final String STREAM = Constants.METRICS_STREAM_ID;

    static final List<String> FIELDS = List.of("host", "port", "component", "task", "end", "length", "values");

    @SuppressWarnings({"unchecked", "NullAway"}) // toValues made the tuple
    static Bucket of(Tuple tuple) {
        return new Bucket(
                tuple.getString(0),
                tuple.getInteger(1),
                tuple.getString(2),
                tuple.getInteger(3),
                tuple.getLong(4),
                tuple.getInteger(5),
                (Map<String, Object>) tuple.getValue(6));
    }

    public List<Object> toValues() {
        return new Values(host, port, component, task, endSecs, lengthSecs, new HashMap<>(values));
    }

    TaskInfo source() {
        return new TaskInfo(host, port, component, task, endSecs, lengthSecs);
    }

    /** In the order of their names. */
    List<DataPoint> points() {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(value -> new DataPoint(value.getKey(), value.getValue()))
                        .toList();
    }
}
