package org.apache.storm.windowing;

import java.io.Serializable;
import org.apache.storm.tuple.Tuple;

/** Reads from a tuple when its event happened. */
public interface TimestampExtractor extends Serializable {
    /** The event's time in milliseconds. */
    long extractTimestamp(Tuple tuple);
}
