package io.gale.engine.stats;

import org.HdrHistogram.Histogram;

/** The distribution of one kind of duration in one executor. Only samples reach it, so its lock is cheap. */
public final class Latencies {
    private final Histogram histogram = new Histogram(1);

    /** Makes a timer for one stream. */
    Timer newTimer() {
        return new Timer();
    }

    synchronized Histogram copy() {
        return histogram.copy();
    }

    /** Keeps one stream's mean, and adds to the executor's distribution. */
    public final class Timer {
        private long count;
        private long totalNanos;

        /** Records a sample that stands for {@code weight} durations. */
        public void record(long nanos, int weight) {
            synchronized (Latencies.this) {
                histogram.recordValueWithCount(Math.max(nanos, 0), weight);
                count += weight;
                totalNanos += nanos * weight;
            }
        }

        Timing timing() {
            synchronized (Latencies.this) {
                return new Timing(count, totalNanos);
            }
        }
    }
}
