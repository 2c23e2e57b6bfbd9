package io.gale.worker;

import io.gale.cluster.TimedLevel;
import io.gale.logging.Logging;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.utils.Time;

/** The log levels that {@code set_log_level} has put in force here. They expire on time even without Nimbus. */
final class LogLevels {
    private final Map<String, String> inForce = new HashMap<>();

    void follow(Map<String, TimedLevel> wanted) {
        Map<String, String> next = new HashMap<>();
        wanted.forEach((logger, timed) -> {
            if (!timed.hasExpired(Time.currentTimeMillis())) {
                next.put(logger, timed.level());
            }
        });
        if (next.equals(inForce)) {
            return;
        }
        inForce.keySet().stream()
                .filter(logger -> !next.containsKey(logger))
                .forEach(logger -> Logging.setLevel(logger, null));
        next.forEach(Logging::setLevel);
        inForce.clear();
        inForce.putAll(next);
    }
}
