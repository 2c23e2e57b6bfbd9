package io.gale.window.bolt;

import static org.apache.storm.Config.TOPOLOGY_BOLTS_LATE_TUPLE_STREAM;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_TUPLE_TIMESTAMP_MAX_LAG_MS;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS;
import static org.apache.storm.Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS;
import static org.apache.storm.Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.window.ShapeSettings;
import io.gale.window.Watermarks;
import io.gale.window.WindowShape;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
        shape = ShapeSettings.read(settings)
                .orElseThrow(() -> new ConfigException(
                        "Window length is not specified. Call withWindow or withTumblingWindow on the bolt."));
        if (extractor == null && lateStream().isPresent()) {
            throw new ConfigException("A late tuple stream needs event time. Call withTimestampField or"
                    + " withTimestampExtractor on the bolt, or leave out withLateTupleStream.");
        }
    }

    /** Refuses a window that cannot fill while its tuples stay unacked. */
    public void checkRoomForPendingTuples() {
        ShapeSettings.checkRoom(shape, settings);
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
