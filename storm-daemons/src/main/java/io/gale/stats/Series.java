package io.gale.stats;

import io.gale.generated.HistoryPoint;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Points over a span of time, one for each step. Where a step has several samples, its point has their mean rates and
 * their worst latencies, so that a day's plot keeps its spikes. Points are replaced and never changed.
 */
final class Series {
    private final long spanMillis;
    private final long stepMillis;
    private final Deque<HistoryPoint> points = new ArrayDeque<>();
    private int samplesInLast;

    Series(Duration span, Duration step) {
        spanMillis = span.toMillis();
        stepMillis = step.toMillis();
    }

    void add(HistoryPoint sample) {
        long now = sample.get_at_millis();
        // A clock that was set back must not leave points out of order.
        points.removeIf(point -> point.get_at_millis() > now || point.get_at_millis() < now - spanMillis);
        if (!points.isEmpty() && points.getLast().get_at_millis() / stepMillis == now / stepMillis) {
            points.addLast(merge(points.removeLast(), sample, 1.0 / ++samplesInLast));
        } else {
            points.addLast(sample);
            samplesInLast = 1;
        }
    }

    List<HistoryPoint> since(long wallMillis) {
        return points.stream()
                .filter(point -> point.get_at_millis() >= wallMillis)
                .toList();
    }

    private static HistoryPoint merge(HistoryPoint earlier, HistoryPoint sample, double weight) {
        return new HistoryPoint(
                sample.get_at_millis(),
                towards(earlier.get_emitted(), sample.get_emitted(), weight),
                towards(earlier.get_executed(), sample.get_executed(), weight),
                towards(earlier.get_acked(), sample.get_acked(), weight),
                towards(earlier.get_failed(), sample.get_failed(), weight),
                Math.max(earlier.get_p50_ms(), sample.get_p50_ms()),
                Math.max(earlier.get_p90_ms(), sample.get_p90_ms()),
                Math.max(earlier.get_p99_ms(), sample.get_p99_ms()),
                towards(earlier.get_capacity(), sample.get_capacity(), weight),
                towards(earlier.get_held_back(), sample.get_held_back(), weight));
    }

    private static double towards(double mean, double value, double weight) {
        return mean + (value - mean) * weight;
    }
}
