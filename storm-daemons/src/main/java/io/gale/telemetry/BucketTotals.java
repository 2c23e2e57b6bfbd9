package io.gale.telemetry;

import io.gale.generated.UserMetricKind;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.metric.api.CountMetric;
import org.apache.storm.metric.api.IMetric;
import org.apache.storm.metric.api.MultiCountMetric;
import org.jspecify.annotations.Nullable;

/** What one task's {@link IMetric}s have given: the sum of all buckets for counts, and otherwise the latest. */
final class BucketTotals {
    private record Total(UserMetricKind kind, Map<String, Double> byKey) {}

    // Guarded by this.
    private final Map<String, Total> byName = new TreeMap<>();

    synchronized void add(String name, IMetric metric, @Nullable Object value) {
        if (metric instanceof CountMetric || metric instanceof MultiCountMetric) {
            Map<String, Double> sums = byName.computeIfAbsent(
                            name, unused -> new Total(UserMetricKind.COUNTER, new TreeMap<>()))
                    .byKey();
            Readings.numbers(value).forEach((key, count) -> {
                if (sums.size() <= Sample.MAX_SERIES || sums.containsKey(key)) {
                    sums.merge(key, count, Double::sum);
                }
            });
        } else {
            byName.put(name, new Total(UserMetricKind.GAUGE, Readings.numbers(value)));
        }
    }

    synchronized void addTo(Sample.OfTask sample) {
        byName.forEach(
                (name, total) -> total.byKey().forEach((key, value) -> sample.add(name, key, total.kind(), value)));
    }
}
