package io.gale.topology;

import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.metric.api.IMetricsConsumer.DataPoint;

/** What one metrics consumer's registration says about the data points that it wants. Immutable. */
public final class ConsumerOptions {
    private static final String WHITELIST = "whitelist";
    private static final String BLACKLIST = "blacklist";

    private final List<Pattern> wanted;
    private final List<Pattern> unwanted;
    private final boolean expandsMaps;
    private final String separator;
    private final OptionalInt backlog;

    /**
     * Reads an entry of {@code topology.metrics.consumer.register}.
     *
     * @throws ConfigException if it cannot be followed
     */
    public ConsumerOptions(Map<String, Object> registration) {
        Settings settings = new Settings(registration);
        try {
            wanted = settings.texts(WHITELIST).stream().map(Pattern::compile).toList();
            unwanted = settings.texts(BLACKLIST).stream().map(Pattern::compile).toList();
            expandsMaps = settings.flag("expandMapType", false);
            separator = settings.text("metricNameSeparator", ".");
            backlog = settings.optionalInteger("max.retain.metric.tuples");
        } catch (IllegalArgumentException e) {
            throw new ConfigException(
                    "In the metrics consumer " + registration.get(Plugins.CLASS) + ": " + e.getMessage(), e);
        }
        if (!wanted.isEmpty() && !unwanted.isEmpty()) {
            throw new ConfigException("The metrics consumer " + registration.get(Plugins.CLASS) + " has a " + WHITELIST
                    + " and a " + BLACKLIST + ". Keep one of them.");
        }
    }

    /** How many buckets may wait for the consumer. All tasks send at once, so by default that grows with them. */
    public int backlogLimit(int tasksOfTopology) {
        int limit = backlog.orElse(Math.max(100, 10 * tasksOfTopology));
        return limit > 0 ? limit : Integer.MAX_VALUE;
    }

    /** The points to hand over, in a new list. The patterns see the names that expanding gives. */
    public List<DataPoint> select(Collection<DataPoint> points) {
        return points.stream()
                .flatMap(this::expand)
                .filter(point -> wanted.isEmpty() ? !matches(unwanted, point) : matches(wanted, point))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Stream<DataPoint> expand(DataPoint point) {
        if (!expandsMaps || !(point.value instanceof Map<?, ?> entries)) {
            return Stream.of(point);
        }
        return entries.entrySet().stream()
                .map(entry -> new DataPoint(point.name + separator + entry.getKey(), entry.getValue()));
    }

    private static boolean matches(List<Pattern> patterns, DataPoint point) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.matcher(String.valueOf(point.name)).find());
    }
}
