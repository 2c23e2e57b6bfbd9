package io.gale.telemetry;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Counting;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Metered;
import com.codahale.metrics.Metric;
import com.codahale.metrics.Snapshot;
import com.codahale.metrics.Timer;
import io.gale.generated.UserMetricKind;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns metrics into plain numbers. */
final class Readings {
    private static final Logger LOG = LoggerFactory.getLogger(Readings.class);

    private static final Map<String, Double> PERCENTILES =
            Map.of("p50", 0.5, "p75", 0.75, "p95", 0.95, "p98", 0.98, "p99", 0.99, "p999", 0.999);
    private static final List<Double> QUANTILES = List.of(0.5, 0.95, 0.99);
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double NANOS_PER_SECOND = 1e9;

    private Readings() {}

    /** Gives a metric's numbers under the names that Storm's consumers know. Durations are in milliseconds. */
    static void flatten(String name, Metric metric, BiConsumer<String, Object> point) {
        if (metric instanceof Gauge<?> gauge && gauge.getValue() instanceof Number value) {
            point.accept(name, value);
        } else if (metric instanceof Counter counter) {
            point.accept(name, counter.getCount());
        } else if (metric instanceof Histogram histogram) {
            point.accept(name + ".count", histogram.getCount());
            flatten(name, histogram.getSnapshot(), 1, point);
        } else if (metric instanceof Metered metered) {
            point.accept(name + ".count", metered.getCount());
            point.accept(name + ".m1_rate", metered.getOneMinuteRate());
            point.accept(name + ".m5_rate", metered.getFiveMinuteRate());
            point.accept(name + ".m15_rate", metered.getFifteenMinuteRate());
            point.accept(name + ".mean_rate", metered.getMeanRate());
            if (metric instanceof Timer timer) {
                flatten(name, timer.getSnapshot(), NANOS_PER_MILLI, point);
            }
        }
    }

    private static void flatten(String name, Snapshot values, double unit, BiConsumer<String, Object> point) {
        point.accept(name + ".min", values.getMin() / unit);
        point.accept(name + ".max", values.getMax() / unit);
        point.accept(name + ".mean", values.getMean() / unit);
        point.accept(name + ".stddev", values.getStdDev() / unit);
        PERCENTILES.forEach((suffix, quantile) -> point.accept(name + "." + suffix, values.getValue(quantile) / unit));
    }

    /** Adds a metric to a sample for Nimbus, unless it is a gauge. One that throws is left out: nobody asked for it. */
    static void sample(String name, Metric metric, Sample.OfTask sample) {
        try {
            if (metric instanceof Timer timer) {
                sample.add(
                        name, UserMetricKind.TIMER, timer.getCount(), quantiles(timer.getSnapshot(), NANOS_PER_SECOND));
            } else if (metric instanceof Histogram histogram) {
                sample.add(name, UserMetricKind.HISTOGRAM, histogram.getCount(), quantiles(histogram.getSnapshot(), 1));
            } else if (metric instanceof Counting counting) {
                sample.add(name, "", UserMetricKind.COUNTER, (double) counting.getCount());
            }
        } catch (RuntimeException | LinkageError e) {
            LOG.debug("The metric {} cannot be read", name, e);
        }
    }

    private static Map<Double, Double> quantiles(Snapshot values, double unit) {
        return QUANTILES.stream()
                .collect(Collectors.toMap(quantile -> quantile, quantile -> values.getValue(quantile) / unit));
    }

    /** The numbers in a value: itself under the empty key, or those that a map holds. True is 1. */
    static Map<String, Double> numbers(@Nullable Object value) {
        Map<String, Double> numbers = new TreeMap<>();
        Map<?, ?> entries = value instanceof Map<?, ?> map ? map : Collections.singletonMap("", value);
        entries.forEach((key, item) -> {
            if (item instanceof Number number) {
                numbers.put(String.valueOf(key), number.doubleValue());
            } else if (item instanceof Boolean flag) {
                numbers.put(String.valueOf(key), flag ? 1.0 : 0.0);
            }
        });
        return numbers;
    }
}
