package io.gale.ui.metrics;

import io.gale.generated.UserMetric;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.util.List;

/**
 * The metrics that tasks register themselves. Their names go in a label: there any text is safe, and two topologies
 * cannot give one name two types.
 */
final class UserMetrics {
    private UserMetrics() {}

    static void add(List<UserMetric> metrics, Labels topology, Scrape scrape) {
        for (UserMetric metric : metrics) {
            Labels labels = topology.add("component", metric.get_component())
                    .add("task", Integer.toString(metric.get_task()))
                    .add("name", metric.get_name());
            Labels keyed = metric.get_key().isEmpty() ? labels : labels.add("key", metric.get_key());
            switch (metric.get_kind()) {
                case COUNTER -> addCount(metric.get_value(), keyed, scrape);
                case GAUGE -> scrape.gauge(Metric.USER_VALUE, keyed, metric.get_value());
                case HISTOGRAM -> scrape.summary(Metric.USER_DISTRIBUTION, summary(metric, labels));
                case TIMER -> scrape.summary(Metric.USER_DURATION_SECONDS, summary(metric, labels));
            }
        }
    }

    /** Storm's counters can be counted down, but Prometheus has no counter below zero. */
    private static void addCount(double count, Labels labels, Scrape scrape) {
        if (count >= 0) {
            scrape.counter(Metric.USER_EVENTS, labels, (long) count);
        }
    }

    private static SummaryDataPointSnapshot summary(UserMetric metric, Labels labels) {
        Quantiles.Builder quantiles = Quantiles.builder();
        metric.get_quantiles().forEach(quantiles::quantile);
        return SummaryDataPointSnapshot.builder()
                .labels(labels)
                .count((long) metric.get_value())
                .quantiles(quantiles.build())
                .build();
    }
}
