package io.gale.drpc.server;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.drpc.Limits;
import java.time.Duration;
import org.apache.storm.Config;

/**
 * What bounds a broker.
 *
 * @param timeout how long a caller waits at most
 * @param argumentBytes the longest argument, in UTF-8
 * @param waitingRequests how many requests may be unanswered at once
 * @param waitingChars how long their arguments may be in sum
 */
record BrokerSettings(Duration timeout, int argumentBytes, int waitingRequests, long waitingChars) {
    static final String MAX_WAITING = "gale.drpc.max.waiting.requests";

    private static final Duration TOPOLOGY_START = Duration.ofSeconds(60);

    static BrokerSettings of(Settings settings) {
        return new BrokerSettings(
                Duration.ofSeconds(positive(settings, "drpc.request.timeout.secs")),
                Math.min(positive(settings, Config.DRPC_MAX_BUFFER_SIZE), Limits.TEXT_BYTES),
                positive(settings, MAX_WAITING),
                Runtime.getRuntime().maxMemory() / 4 / Character.BYTES);
    }

    /** How long a request waits while nothing serves its function, whose topology may be starting. */
    Duration patience() {
        return timeout.compareTo(TOPOLOGY_START) < 0 ? timeout : TOPOLOGY_START;
    }

    private static int positive(Settings settings, String key) {
        int value = settings.integer(key);
        if (value < 1) {
            throw new ConfigException(key + " must be at least 1, but is " + value + ".");
        }
        return value;
    }
}
