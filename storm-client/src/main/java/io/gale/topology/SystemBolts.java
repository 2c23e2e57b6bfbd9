package io.gale.topology;

import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.Constants;

/** The bolts that a topology gets because of its settings: metrics consumers and event loggers. */
public final class SystemBolts {
    /** The component that runs the event loggers. */
    public static final String EVENT_LOGGER = "__eventlogger";

    private static final String PARALLELISM = "parallelism.hint";

    private SystemBolts() {}

    /** The entries of {@code topology.metrics.consumer.register}, in order, by the id of their component. */
    public static Map<String, Map<String, Object>> consumers(Map<String, ?> conf) {
        Map<String, Map<String, Object>> byId = new LinkedHashMap<>();
        for (Map<String, Object> entry : new Settings(conf).plugins(Config.TOPOLOGY_METRICS_CONSUMER_REGISTER)) {
            String first = Constants.METRICS_COMPONENT_ID_PREFIX + entry.get(Plugins.CLASS);
            String id = first;
            for (int repeat = 2; byId.containsKey(id); repeat++) {
                id = first + "#" + repeat;
            }
            byId.put(id, entry);
        }
        return byId;
    }

    /** How many tasks each has. */
    static Map<String, Integer> taskCounts(Map<String, ?> conf) {
        Map<String, Integer> counts = new TreeMap<>();
        consumers(conf).forEach((id, entry) -> {
            int tasks = new Settings(entry).integer(PARALLELISM, 1);
            if (tasks < 1) {
                throw new ConfigException("The " + PARALLELISM + " of the metrics consumer " + entry.get(Plugins.CLASS)
                        + " must be 1 or more, not " + tasks);
            }
            counts.put(id, tasks);
        });
        Settings settings = new Settings(conf);
        String key = Config.TOPOLOGY_EVENTLOGGER_EXECUTORS;
        int ifNull = conf.containsKey(key) ? settings.integer(Config.TOPOLOGY_WORKERS) : 0;
        counts.put(EVENT_LOGGER, settings.integer(key, ifNull));
        return counts;
    }
}
