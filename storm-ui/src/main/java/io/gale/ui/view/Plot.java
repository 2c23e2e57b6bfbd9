package io.gale.ui.view;

import io.gale.generated.HistoryPoint;
import io.gale.generated.TopologyTimeline;
import io.gale.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lines over time, which plots.js draws.
 *
 * @param figure the latest point of what matters most in it
 * @param figureOf says what that is
 */
public record Plot(String title, String figure, String figureOf, Unit unit, List<Line> lines) {
    /** A young topology's few points are not stretched over less than this. */
    private static final long SHORTEST_MILLIS = 120_000;

    private static final int STEPS_IN_A_GAP = 3;

    /** What the values are. plots.js knows these names. */
    public enum Unit {
        RATE,
        MILLIS,
        SHARE
    }

    /** One line, in a colour that the style sheet has under that name. */
    public record Line(String label, String colour, ToDoubleFunction<HistoryPoint> value) {}

    /** Returns all that is needed to draw it, as JSON. Times are in seconds, and null breaks a line. */
    public String data(TopologyTimeline timeline) {
        List<Double> times = new ArrayList<>();
        List<@Nullable HistoryPoint> points = new ArrayList<>();
        long previous = Long.MAX_VALUE;
        for (HistoryPoint point : timeline.get_points()) {
            if (point.get_at_millis() - previous > STEPS_IN_A_GAP * timeline.get_step_millis()) {
                times.add(seconds(previous + timeline.get_step_millis()));
                points.add(null);
            }
            times.add(seconds(point.get_at_millis()));
            points.add(point);
            previous = point.get_at_millis();
        }
        double to = seconds(timeline.get_to_millis());
        double from = Math.min(times.isEmpty() ? to : times.get(0), to - seconds(SHORTEST_MILLIS));
        return Json.write(Map.of(
                "unit",
                unit.name(),
                "from",
                from,
                "to",
                to,
                "times",
                times,
                "lines",
                lines.stream().map(line -> describe(line, points)).toList(),
                "events",
                timeline.get_events().stream()
                        .map(event -> Map.of(
                                "at",
                                seconds(event.get_at_millis()),
                                "kind",
                                event.get_kind().name()))
                        .toList()));
    }

    private Map<String, Object> describe(Line line, List<@Nullable HistoryPoint> points) {
        List<@Nullable Float> values = new ArrayList<>();
        for (HistoryPoint point : points) {
            float value = point == null ? 0 : (float) line.value.applyAsDouble(point);
            boolean unknown = point == null || (unit == Unit.MILLIS && value == 0);
            values.add(unknown ? null : value);
        }
        return Map.of("label", line.label, "colour", line.colour, "values", values);
    }

    private static double seconds(long millis) {
        return millis / 1000.0;
    }
}
