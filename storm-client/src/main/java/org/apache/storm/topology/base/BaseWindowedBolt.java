package org.apache.storm.topology.base;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IWindowedBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TupleFieldTimestampExtractor;
import org.apache.storm.windowing.TimestampExtractor;
import org.jspecify.annotations.Nullable;

/**
 * A windowed bolt whose window is set by chained calls. A length or slide that is not positive is an {@link
 * IllegalArgumentException}.
 *
 * <pre>{@code
 * builder.setBolt("average", new AverageBolt().withWindow(Duration.seconds(20), Duration.seconds(5)))
 *         .shuffleGrouping("readings");
 * }</pre>
 */
public abstract class BaseWindowedBolt implements IWindowedBolt {
    private static final long serialVersionUID = 6077094897680240951L;

    /** The window's settings. They reach the worker as the component's own, so there this field is null. */
    protected final transient Map<String, Object> windowConfiguration = new HashMap<>();

    protected @Nullable TimestampExtractor timestampExtractor;

    protected BaseWindowedBolt() {}

    /** A window of the last so many tuples, after every so many. */
    public BaseWindowedBolt withWindow(Count windowLength, Count slidingInterval) {
        return length(windowLength).slide(slidingInterval);
    }

    /** A window of the last so many tuples, at fixed times. */
    public BaseWindowedBolt withWindow(Count windowLength, Duration slidingInterval) {
        return length(windowLength).slide(slidingInterval);
    }

    /** A window of a span of time, after every so many tuples. */
    public BaseWindowedBolt withWindow(Duration windowLength, Count slidingInterval) {
        return length(windowLength).slide(slidingInterval);
    }

    /** A window of a span of time, at fixed times. */
    public BaseWindowedBolt withWindow(Duration windowLength, Duration slidingInterval) {
        return length(windowLength).slide(slidingInterval);
    }

    /** A window of the last so many tuples, after each tuple. */
    public BaseWindowedBolt withWindow(Count windowLength) {
        return length(windowLength).slide(Count.of(1));
    }

    /** A window of a span of time, after each tuple. */
    public BaseWindowedBolt withWindow(Duration windowLength) {
        return length(windowLength).slide(Count.of(1));
    }

    /** Windows of so many tuples, with each tuple in exactly one. */
    public BaseWindowedBolt withTumblingWindow(Count count) {
        return length(count).slide(count);
    }

    /** Windows of a span of time, with each tuple in exactly one. */
    public BaseWindowedBolt withTumblingWindow(Duration duration) {
        return length(duration).slide(duration);
    }

    /** Uses event time, from a field that holds milliseconds as a {@code Long}. */
    public BaseWindowedBolt withTimestampField(String fieldName) {
        return withTimestampExtractor(TupleFieldTimestampExtractor.of(given("timestamp field", fieldName)));
    }

    /** Uses event time, as the extractor reads it. A bolt has one extractor or timestamp field at most. */
    public BaseWindowedBolt withTimestampExtractor(TimestampExtractor timestampExtractor) {
        if (this.timestampExtractor != null) {
            throw new IllegalArgumentException(
                    "Window is already configured with a timestamp extractor: " + this.timestampExtractor);
        }
        this.timestampExtractor = given("timestamp extractor", timestampExtractor);
        return this;
    }

    @Override
    public @Nullable TimestampExtractor getTimestampExtractor() {
        return timestampExtractor;
    }

    /** Emits late tuples on this stream, in the field {@code late_tuple}. Without it they are dropped. */
    public BaseWindowedBolt withLateTupleStream(String streamId) {
        return set(Config.TOPOLOGY_BOLTS_LATE_TUPLE_STREAM, given("late tuple stream id", streamId));
    }

    /** How far a tuple's time may be behind the latest that its sender has sent, without being late. Unset, 0. */
    public BaseWindowedBolt withLag(Duration duration) {
        return set(Config.TOPOLOGY_BOLTS_TUPLE_TIMESTAMP_MAX_LAG_MS, given("lag", duration).value);
    }

    /** How often the watermark moves and event-time windows fire. Unset, each second. */
    public BaseWindowedBolt withWatermarkInterval(Duration interval) {
        return setPositive(
                Config.TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS,
                "Watermark interval",
                given("watermark interval", interval).value);
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {}

    @Override
    public void cleanup() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return windowConfiguration;
    }

    private BaseWindowedBolt length(Count count) {
        windowConfiguration.remove(Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS);
        return setPositive(
                Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT, "Window length", given("window length", count).value);
    }

    private BaseWindowedBolt length(Duration duration) {
        windowConfiguration.remove(Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT);
        return setPositive(
                Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS,
                "Window length",
                given("window length", duration).value);
    }

    private BaseWindowedBolt slide(Count count) {
        windowConfiguration.remove(Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS);
        return setPositive(
                Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT,
                "Sliding interval",
                given("sliding interval", count).value);
    }

    private BaseWindowedBolt slide(Duration duration) {
        windowConfiguration.remove(Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT);
        return setPositive(
                Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS,
                "Sliding interval",
                given("sliding interval", duration).value);
    }

    private BaseWindowedBolt setPositive(String key, String what, int value) {
        if (value <= 0) {
            throw new IllegalArgumentException(what + " must be positive [" + value + "]");
        }
        return set(key, value);
    }

    private BaseWindowedBolt set(String key, Object value) {
        windowConfiguration.put(key, value);
        return this;
    }

    private static <T> T given(String what, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("Cannot set " + what + " to null");
        }
        return value;
    }

    /** A number of tuples. */
    public static class Count implements Serializable {
        private static final long serialVersionUID = 4483498403274129704L;

        public final int value;

        public Count(int value) {
            this.value = value;
        }

        /** So many tuples. */
        public static Count of(int value) {
            return new Count(value);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Count count && value == count.value;
        }

        @Override
        public int hashCode() {
            return value;
        }

        @Override
        public String toString() {
            return "Count{value=" + value + "}";
        }
    }

    /** A span of time, from 0 to a little under 25 days. */
    public static class Duration implements Serializable {
        private static final long serialVersionUID = -8470903114262247328L;

        /** The span in milliseconds. */
        public final int value;

        public Duration(int value, TimeUnit timeUnit) {
            long millis = timeUnit.toMillis(value);
            if (value < 0) {
                throw new IllegalArgumentException("Duration cannot be negative");
            }
            if (millis > Integer.MAX_VALUE) {
                throw new IllegalArgumentException("Duration is too long: the limit is " + Integer.MAX_VALUE + " ms");
            }
            this.value = (int) millis;
        }

        /** So many milliseconds. */
        public static Duration of(int milliseconds) {
            return new Duration(milliseconds, TimeUnit.MILLISECONDS);
        }

        /** So many days. */
        public static Duration days(int days) {
            return new Duration(days, TimeUnit.DAYS);
        }

        /** So many hours. */
        public static Duration hours(int hours) {
            return new Duration(hours, TimeUnit.HOURS);
        }

        /** So many minutes. */
        public static Duration minutes(int minutes) {
            return new Duration(minutes, TimeUnit.MINUTES);
        }

        /** So many seconds. */
        public static Duration seconds(int seconds) {
            return new Duration(seconds, TimeUnit.SECONDS);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Duration duration && value == duration.value;
        }

        @Override
        public int hashCode() {
            return value;
        }

        @Override
        public String toString() {
            return "Duration{value=" + value + "}";
        }
    }
}
