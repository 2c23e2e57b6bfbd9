package io.gale.engine.executor;

import io.gale.config.Settings;
import java.util.Map;
import org.apache.storm.Config;

/**
 * The settings that a running executor acts on, and that a rebalance may change.
 *
 * @param maxPending for each spout task; 0 for no limit
 * @param tickSecs 0 for no ticks
 * @param expires whether trees time out at all
 */
record ExecutorSettings(boolean debug, int maxPending, int tickSecs, int timeoutSecs, boolean expires) {
    /** Reads a component's settings, as it sees them itself. */
    static ExecutorSettings of(Map<String, Object> conf) {
        Settings settings = new Settings(conf);
        return new ExecutorSettings(
                settings.flag(Config.TOPOLOGY_DEBUG, false),
                settings.integer(Config.TOPOLOGY_MAX_SPOUT_PENDING, 0),
                settings.integer(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 0),
                settings.integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS),
                settings.flag(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true));
    }

    /** Once this many beats have passed, the whole timeout has, wherever between two beats it began. */
    long timeoutBeats() {
        return (long) timeoutSecs * Pulse.BEATS_PER_SECOND + 1;
    }
}
