package io.gale.ui.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The samples of one scrape, sorted into their families as they come. */
final class Scrape {
    private final Map<Metric, GaugeSnapshot.Builder> gauges = new HashMap<>();
    private final Map<Metric, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<Metric, HistogramSnapshot.Builder> histograms = new HashMap<>();
    private final Map<Metric, SummarySnapshot.Builder> summaries = new HashMap<>();

    void gauge(Metric metric, Labels labels, double value) {
        gauges.computeIfAbsent(
                        metric,
                        first -> GaugeSnapshot.builder().name(metric.id()).help(metric.help()))
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }

    void gauge(Metric metric, Labels labels, boolean holds) {
        gauge(metric, labels, holds ? 1 : 0);
    }

    /** The client adds {@code _total} to the name. */
    void counter(Metric metric, Labels labels, long value) {
        counters.computeIfAbsent(
                        metric,
                        first -> CounterSnapshot.builder().name(metric.id()).help(metric.help()))
                .dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value((double) value)
                        .build());
    }

    void histogram(Metric metric, HistogramDataPointSnapshot histogram) {
        histograms
                .computeIfAbsent(
                        metric,
                        first -> HistogramSnapshot.builder().name(metric.id()).help(metric.help()))
                .dataPoint(histogram);
    }

    void summary(Metric metric, SummaryDataPointSnapshot summary) {
        summaries
                .computeIfAbsent(
                        metric,
                        first -> SummarySnapshot.builder().name(metric.id()).help(metric.help()))
                .dataPoint(summary);
    }

    MetricSnapshots families() {
        List<MetricSnapshot> families = new ArrayList<>();
        gauges.values().forEach(family -> families.add(family.build()));
        counters.values().forEach(family -> families.add(family.build()));
        histograms.values().forEach(family -> families.add(family.build()));
        summaries.values().forEach(family -> families.add(family.build()));
        return new MetricSnapshots(families);
    }
}
