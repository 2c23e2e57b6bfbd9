package io.gale.window;

import static org.apache.storm.Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT;
import static org.apache.storm.Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS;
import static org.apache.storm.Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS;
import static org.apache.storm.Config.TOPOLOGY_MAX_SPOUT_PENDING;
import static org.apache.storm.Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reads a window's shape from a component's settings, and holds it against the topology's limits. */
public final class ShapeSettings {
    private ShapeSettings() {}

    /** The shape, if the settings give a length. */
    public static Optional<WindowShape> read(Settings settings) {
        Extent slide = extent(
                        settings, TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT, TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS)
                .orElse(Extent.count(1));
        return extent(settings, TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT, TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS)
                .map(length -> new WindowShape(length, slide));
    }

    private static Optional<Extent> extent(Settings settings, String countKey, String durationKey) {
        OptionalInt count = settings.optionalInteger(countKey);
        return count.isPresent()
                ? Optional.of(Extent.count(count.getAsInt()))
                : settings.optionalInteger(durationKey).stream()
                        .mapToObj(Extent::millis)
                        .findAny();
    }

    /** Throws a {@link ConfigException} for a window that cannot fill while its tuples stay unacked. */
    public static void checkRoom(WindowShape shape, Settings settings) {
        long millis = total(shape, false);
        long timeoutMillis = TimeUnit.SECONDS.toMillis(settings.integer(TOPOLOGY_MESSAGE_TIMEOUT_SECS));
        if (settings.flag(TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true) && millis > timeoutMillis) {
            throw new ConfigException(
                    "Window duration (length + sliding interval) value " + millis + " ms is more than "
                            + TOPOLOGY_MESSAGE_TIMEOUT_SECS + " value " + timeoutMillis
                            + " ms. Raise that setting, or shorten the window.");
        }
        long count = total(shape, true);
        int maxPending = settings.integer(TOPOLOGY_MAX_SPOUT_PENDING, 0);
        if (maxPending > 0 && count > maxPending) {
            throw new ConfigException("Window count (length + sliding interval) value " + count + " is more than "
                    + TOPOLOGY_MAX_SPOUT_PENDING + " value " + maxPending
                    + ". Raise that setting, or shorten the window.");
        }
    }

    private static long total(WindowShape shape, boolean counts) {
        return Stream.of(shape.length(), shape.slide())
                .filter(extent -> extent.isCount() == counts)
                .mapToLong(Extent::size)
                .sum();
    }
}
