package io.gale.ui.metrics;

import io.gale.generated.Latency;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Turns Nimbus's histograms into Prometheus's. The bounds double from a microsecond to a minute, and are powers of two
 * in nanoseconds: each is a bound of Nimbus's too, so no count has to be split by a guess.
 */
final class Histograms {
    private static final long[] BOUNDS_NANOS =
            IntStream.rangeClosed(10, 36).mapToLong(power -> 1L << power).toArray();

    private static final double[] BOUNDS_SECONDS = DoubleStream.concat(
                    Arrays.stream(BOUNDS_NANOS).mapToDouble(nanos -> nanos / 1e9),
                    DoubleStream.of(Double.POSITIVE_INFINITY))
            .toArray();

    private Histograms() {}

    static HistogramDataPointSnapshot of(Latency latency, Labels labels) {
        long[] counts = new long[BOUNDS_SECONDS.length];
        latency.get_buckets().forEach((upperNanos, count) -> {
            int found = Arrays.binarySearch(BOUNDS_NANOS, upperNanos);
            counts[found >= 0 ? found : -found - 1] += count;
        });
        return HistogramDataPointSnapshot.builder()
                .labels(labels)
                .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS_SECONDS, counts))
                .sum(latency.get_total_ms() / 1000)
                .build();
    }
}
