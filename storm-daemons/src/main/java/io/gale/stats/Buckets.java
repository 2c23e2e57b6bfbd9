package io.gale.stats;

import io.gale.generated.Latency;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * Histograms of nanoseconds as rows, with four buckets to each doubling. That is coarse enough to keep dozens for each
 * executor, and the middle of a bucket is within an eighth of any value in it. The scale is part of the report format.
 */
final class Buckets {
    private static final int PER_DOUBLING = 4;
    private static final double NANOS_PER_MS = 1e6;

    private Buckets() {}

    static Row of(Histogram nanos) {
        long[] counts = new long[indexOf(nanos.getMaxValue()) + 1];
        for (HistogramIterationValue step : nanos.recordedValues()) {
            counts[indexOf(step.getValueIteratedTo())] += step.getCountAtValueIteratedTo();
        }
        return Row.of(counts);
    }

    /** Describes a histogram. The mean and the total are known more exactly than the buckets can tell. */
    static Latency describe(Row histogram, double meanMs, double totalMs) {
        Map<Long, Long> buckets = new TreeMap<>();
        for (int index = histogram.start(); index < histogram.end(); index++) {
            if (histogram.get(index) != 0) {
                buckets.put(lowerBound(index + 1), histogram.get(index));
            }
        }
        Latency latency = new Latency(
                histogram.sum(),
                meanMs,
                quantileMs(histogram, 0.5),
                quantileMs(histogram, 0.9),
                quantileMs(histogram, 0.99),
                quantileMs(histogram, 1),
                buckets);
        latency.set_total_ms(totalMs);
        return latency;
    }

    private static double quantileMs(Row histogram, double quantile) {
        double rank = quantile * histogram.sum();
        long seen = 0;
        for (int index = histogram.start(); index < histogram.end(); index++) {
            seen += histogram.get(index);
            if (seen >= rank) {
                return (lowerBound(index) + lowerBound(index + 1)) / 2.0 / NANOS_PER_MS;
            }
        }
        return 0;
    }

    /** The number of doublings above 4 ns, then the two bits after the leading one. */
    private static int indexOf(long nanos) {
        long value = Math.max(nanos, PER_DOUBLING);
        int shift = Long.SIZE - Long.numberOfLeadingZeros(value) - 3;
        return shift * PER_DOUBLING + (int) (value >> shift) - PER_DOUBLING;
    }

    private static long lowerBound(int index) {
        return (long) (PER_DOUBLING + index % PER_DOUBLING) << (index / PER_DOUBLING);
    }
}
