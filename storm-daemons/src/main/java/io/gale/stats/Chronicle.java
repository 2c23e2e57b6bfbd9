package io.gale.stats;

import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Figures;
import io.gale.generated.HistoryEventKind;
import io.gale.generated.HistoryPoint;
import io.gale.generated.Latency;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyGlance;
import io.gale.generated.TopologyTimeline;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One topology's last day, in Nimbus's memory: figures to plot, and the events that explain them. Thread-safe. */
public final class Chronicle {
    /** How often {@link #add} is to be called. */
    public static final Duration SAMPLE_EVERY = Duration.ofSeconds(5);

    private final Map<Scale, Series> spouts = new EnumMap<>(Scale.class);
    private final Map<String, Map<Scale, Series>> components = new HashMap<>();
    private final EventLog events = new EventLog();
    private @Nullable TopologyGlance glance;

    /**
     * What the cluster's records say of a topology.
     *
     * @param epoch of its assignment
     * @param rebalanced whether a rebalance led to that assignment
     */
    public record Standing(boolean active, long epoch, boolean rebalanced) {}

    private enum Scale {
        MINUTES(Duration.ofMinutes(10), SAMPLE_EVERY),
        HOURS(Duration.ofHours(3), Duration.ofMinutes(1)),
        DAY(Duration.ofDays(1), Duration.ofMinutes(10));

        final Duration span;
        final Duration step;

        Scale(Duration span, Duration step) {
            this.span = span;
            this.step = step;
        }

        static Scale of(StatisticsWindow window) {
            return switch (window) {
                case TEN_SECONDS, TEN_MINUTES -> MINUTES;
                case THREE_HOURS -> HOURS;
                case ONE_DAY, ALL_TIME -> DAY;
            };
        }
    }

    /** Takes a sample. */
    public synchronized void add(long wallMillis, Observation seen, Standing standing) {
        add(spouts, point(wallMillis, ComponentKind.SPOUT, seen.spouts));
        for (ComponentFigures component : seen.components) {
            add(
                    components.computeIfAbsent(component.get_id(), id -> new EnumMap<>(Scale.class)),
                    point(wallMillis, component.get_kind(), component.get_figures()));
        }
        events.compare(wallMillis, seen, standing);
        glance = glanceAt(wallMillis, seen);
    }

    /** Returns the history of a component, or for null of the spouts together. */
    public synchronized TopologyTimeline timeline(
            @Nullable String component, StatisticsWindow window, long wallMillis) {
        Scale scale = Scale.of(window);
        long from = wallMillis - scale.span.toMillis();
        Series series = (component == null ? spouts : components.getOrDefault(component, Map.of())).get(scale);
        return new TopologyTimeline(
                from,
                wallMillis,
                scale.step.toMillis(),
                series == null ? List.of() : series.since(from),
                events.since(from));
    }

    /** Returns the caller's own copy of the latest sample, if there has been one. */
    public synchronized Optional<TopologyGlance> glance() {
        return Optional.ofNullable(glance).map(TopologyGlance::deepCopy);
    }

    private TopologyGlance glanceAt(long wallMillis, Observation seen) {
        TopologyTimeline recent = timeline(null, StatisticsWindow.TEN_MINUTES, wallMillis);
        TopologyGlance latest = new TopologyGlance(
                seen.outline.id(),
                seen.bottleneck,
                point(wallMillis, ComponentKind.SPOUT, seen.spouts),
                recent.get_points().stream().map(HistoryPoint::get_emitted).toList());
        // A spout hears of every bolt's failure, so it is to blame only where no bolt is.
        seen.components.stream()
                .filter(component -> failingShare(component) > 0)
                .max(Comparator.comparing((ComponentFigures component) -> component.get_kind() == ComponentKind.BOLT)
                        .thenComparingDouble(Chronicle::failingShare))
                .ifPresent(worst -> {
                    latest.set_failing_component(worst.get_id());
                    latest.set_failing_share(failingShare(worst));
                });
        recent.get_events().stream()
                .filter(event -> event.get_kind() == HistoryEventKind.WORKER_RESTARTED)
                .forEach(event -> latest.set_last_restart_millis(event.get_at_millis()));
        return latest;
    }

    private static double failingShare(ComponentFigures component) {
        Figures figures = component.get_figures();
        long failed = figures.get_failed().get_total();
        long handled =
                Math.max(figures.get_executed().get_total(), figures.get_acked().get_total() + failed);
        return failed == 0 || component.get_kind() == ComponentKind.ACKER ? 0 : (double) failed / handled;
    }

    private static void add(Map<Scale, Series> history, HistoryPoint point) {
        for (Scale scale : Scale.values()) {
            history.computeIfAbsent(scale, unused -> new Series(scale.span, scale.step))
                    .add(point);
        }
    }

    private static HistoryPoint point(long wallMillis, ComponentKind kind, Figures figures) {
        Latency latency = kind == ComponentKind.SPOUT ? figures.get_complete() : figures.get_execute();
        return new HistoryPoint(
                wallMillis,
                figures.get_emitted().get_per_second(),
                figures.get_executed().get_per_second(),
                figures.get_acked().get_per_second(),
                figures.get_failed().get_per_second(),
                latency.get_p50_ms(),
                latency.get_p90_ms(),
                latency.get_p99_ms(),
                figures.get_capacity(),
                figures.get_held_back());
    }
}
