package io.gale.ui.pages;

import io.gale.generated.HistoryPoint;
import io.gale.generated.TopologyTimeline;
import io.gale.ui.view.Plot;
import io.gale.ui.view.Plot.Line;
import io.gale.ui.view.Plot.Unit;
import io.gale.ui.view.Units;
import java.util.List;

/** Which plots a page has. The figure above each is its last point. */
final class Plots {
    private static final Line EMITTED = new Line("Emitted", "one", HistoryPoint::get_emitted);

    private Plots() {}

    static List<Plot> ofSpouts(TopologyTimeline timeline) {
        HistoryPoint last = last(timeline);
        List<Line> flow = List.of(EMITTED, new Line("Acked", "two", HistoryPoint::get_acked));
        return List.of(
                new Plot("Throughput", Units.rate(last.get_emitted()), "emitted", Unit.RATE, flow),
                latency("Complete latency", last),
                failures(last));
    }

    static List<Plot> ofSpout(TopologyTimeline timeline) {
        List<Plot> shared = ofSpouts(timeline);
        Plot waiting = new Plot(
                "Time",
                Units.percent(last(timeline).get_held_back()),
                "held back",
                Unit.SHARE,
                List.of(new Line("Held back", "one", HistoryPoint::get_held_back)));
        return List.of(shared.get(0), shared.get(1), shared.get(2), waiting);
    }

    static List<Plot> ofBolt(TopologyTimeline timeline) {
        HistoryPoint last = last(timeline);
        List<Line> flow = List.of(
                new Line("Executed", "one", HistoryPoint::get_executed),
                new Line("Emitted", "two", HistoryPoint::get_emitted));
        List<Line> time = List.of(
                new Line("Busy", "one", HistoryPoint::get_capacity),
                new Line("Held back", "two", HistoryPoint::get_held_back));
        return List.of(
                new Plot("Throughput", Units.rate(last.get_executed()), "executed", Unit.RATE, flow),
                latency("Execute latency", last),
                failures(last),
                new Plot("Time", Units.percent(last.get_capacity()), "busy", Unit.SHARE, time));
    }

    private static Plot latency(String title, HistoryPoint last) {
        List<Line> percentiles = List.of(
                new Line("p99", "one", HistoryPoint::get_p99_ms),
                new Line("p90", "two", HistoryPoint::get_p90_ms),
                new Line("p50", "three", HistoryPoint::get_p50_ms));
        String of = last.get_p99_ms() > 0 ? "p99" : "nothing to time";
        return new Plot(title, Units.millis(last.get_p99_ms()), of, Unit.MILLIS, percentiles);
    }

    private static Plot failures(HistoryPoint last) {
        List<Line> failed = List.of(new Line("Failed", "bad", HistoryPoint::get_failed));
        return new Plot("Failures", Units.rate(last.get_failed()), "failed", Unit.RATE, failed);
    }

    private static HistoryPoint last(TopologyTimeline timeline) {
        List<HistoryPoint> points = timeline.get_points();
        return points.isEmpty() ? new HistoryPoint() : points.get(points.size() - 1);
    }
}
