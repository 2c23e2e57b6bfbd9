package org.apache.storm.utils;

import io.gale.task.KeyHash;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Helps with ticks and keys. */
public final class TupleUtils {
    private TupleUtils() {}

    /** Whether the tuple is a tick and not data. */
    public static boolean isTick(@Nullable Tuple tuple) {
        return tuple != null
                && Constants.SYSTEM_COMPONENT_ID.equals(tuple.getSourceComponent())
                && Constants.SYSTEM_TICK_STREAM_ID.equals(tuple.getSourceStreamId());
    }

    /** The index, among a bolt's tasks, to which a fields grouping sends these values. */
    public static <T> int chooseTaskIndex(@Nullable List<T> keys, int numTasks) {
        int hash = 1;
        if (keys != null) {
            for (T key : keys) {
                hash = 31 * hash + KeyHash.of(key);
            }
        }
        return Math.floorMod(hash, numTasks);
    }

    /** Asks for ticks in a component's settings, if the interval is positive. Null stands for no settings yet. */
    public static Map<String, Object> putTickFrequencyIntoComponentConfig(
            @Nullable Map<String, Object> conf, int tickFreqSecs) {
        Map<String, Object> result = conf == null ? new Config() : conf;
        if (tickFreqSecs > 0) {
            result.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, tickFreqSecs);
        }
        return result;
    }
}
