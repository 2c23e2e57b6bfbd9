package io.gale.window.bolt;

import static org.apache.storm.Config.TOPOLOGY_BOLTS_LATE_TUPLE_STREAM;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_TUPLE_TIMESTAMP_MAX_LAG_MS;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS;
import static org.apache.storm.Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS;
import static org.apache.storm.Config.TOPOLOGY_MAX_SPOUT_PENDING;
import static org.apache.storm.Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.window.Extent;
import io.gale.window.Watermarks;
import io.gale.window.WindowShape;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.windowing.TimestampExtractor;
import org.jspecify.annotations.Nullable;

/** What a component's settings say of its windows. A mistake in them is a {@link ConfigException}. */
public final class WindowSettings {
    static final String IDLE_TASK_SECS = "gale.window.idle.task.secs";
    static final String IDLE_STREAM_SECS = "gale.window.idle.stream.secs";

    private final Settings settings;
    private final WindowShape shape;
    private final @Nullable TimestampExtractor extractor;

    /** Reads the settings that a task is prepared with. Without an extractor, windows are in processing time. */
    public WindowSettings(Map<String, ?> conf, @Nullable TimestampExtractor extractor) {
        settings = new Settings(conf);
        this.extractor = extractor;
        shape = new WindowShape(
                extent(TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT, TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS)
                        .orElseThrow(() -> new ConfigException(
                                "Window length is not specified. Call withWindow or withTumblingWindow on the bolt.")),
                extent(TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT, TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS)
                        .orElse(Extent.count(1)));
        if (extractor == null && lateStream().isPresent()) {
            throw new ConfigException("A late tuple stream needs event time. Call withTimestampField or"
                    + " withTimestampExtractor on the bolt, or leave out withLateTupleStream.");
        }
    }

    private Optional<Extent> extent(String countKey, String durationKey) {
        OptionalInt count = settings.optionalInteger(countKey);
        return count.isPresent()
                ? Optional.of(Extent.count(count.getAsInt()))
                : settings.optionalInteger(durationKey).stream()
                        .mapToObj(Extent::millis)
                        .findAny();
    }

    /** Refuses a window that cannot fill while its tuples stay unacked. */
    public void checkRoomForPendingTuples() {
        long millis = total(false);
        if (timesOut() && millis > timeoutMillis()) {
            throw new ConfigException(
                    "Window duration (length + sliding interval) value " + millis + " ms is more than "
                            + TOPOLOGY_MESSAGE_TIMEOUT_SECS + " value " + timeoutMillis()
                            + " ms. Raise that setting, or shorten the window.");
        }
        long count = total(true);
        int maxPending = settings.integer(TOPOLOGY_MAX_SPOUT_PENDING, 0);
        if (maxPending > 0 && count > maxPending) {
            throw new ConfigException("Window count (length + sliding interval) value " + count + " is more than "
                    + TOPOLOGY_MAX_SPOUT_PENDING + " value " + maxPending
                    + ". Raise that setting, or shorten the window.");
        }
    }

    private long total(boolean counts) {
        return Stream.of(shape.length(), shape.slide())
                .filter(extent -> extent.isCount() == counts)
                .mapToLong(Extent::size)
                .sum();
    }

    public WindowShape shape() {
        return shape;
    }

    public @Nullable TimestampExtractor extractor() {
        return extractor;
    }

    public Optional<String> lateStream() {
        return settings.optionalText(TOPOLOGY_BOLTS_LATE_TUPLE_STREAM);
    }

    boolean timesOut() {
        return settings.flag(TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);
    }

    long timeoutMillis() {
        return TimeUnit.SECONDS.toMillis(settings.integer(TOPOLOGY_MESSAGE_TIMEOUT_SECS));
    }

    long watermarkIntervalMillis() {
        return settings.integer(TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS, 1000);
    }

    /** Watermarks that expect a beat at each watermark interval. */
    Watermarks newWatermarks() {
        return new Watermarks(
                settings.integer(TOPOLOGY_BOLTS_TUPLE_TIMESTAMP_MAX_LAG_MS, 0),
                beats(settings.integer(IDLE_TASK_SECS, 10)),
                beats(settings.integer(IDLE_STREAM_SECS, settings.integer(TOPOLOGY_MESSAGE_TIMEOUT_SECS))));
    }

    /** No seconds stand for no end. */
    private long beats(int secs) {
        return secs == 0 ? Long.MAX_VALUE : -Math.floorDiv(-TimeUnit.SECONDS.toMillis(secs), watermarkIntervalMillis());
    }
}
