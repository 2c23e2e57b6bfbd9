package org.apache.storm.topology;

import org.apache.storm.tuple.Tuple;
import org.apache.storm.windowing.TimestampExtractor;

/** Takes a tuple's event time from a field that holds milliseconds as a {@code Long}. */
public final class TupleFieldTimestampExtractor implements TimestampExtractor {
    private static final long serialVersionUID = 5212225232807940572L;

    private final String fieldName;

    private TupleFieldTimestampExtractor(String fieldName) {
        this.fieldName = fieldName;
    }

    /** An extractor for the named field. */
    public static TupleFieldTimestampExtractor of(String fieldName) {
        return new TupleFieldTimestampExtractor(fieldName);
    }

    @Override
    public long extractTimestamp(Tuple tuple) {
        Long time;
        try {
            time = tuple.getLongByField(fieldName);
        } catch (ClassCastException e) {
            throw notATime(tuple, "it is " + tuple.getValueByField(fieldName) + ", of another type");
        }
        if (time == null) {
            throw notATime(tuple, "it is null");
        }
        return time;
    }

    private IllegalArgumentException notATime(Tuple tuple, String why) {
        return new IllegalArgumentException("The timestamp field '" + fieldName + "' of a tuple from '"
                + tuple.getSourceComponent() + "' must hold milliseconds as a Long, but " + why
                + ". Emit a Long, or convert the value in withTimestampExtractor.");
    }

    @Override
    public String toString() {
        return "TupleFieldTimestampExtractor{fieldName='" + fieldName + "'}";
    }
}
