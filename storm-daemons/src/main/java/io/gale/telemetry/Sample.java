package io.gale.telemetry;

import io.gale.generated.UserMetric;
import io.gale.generated.UserMetricKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One reading of a worker's metrics. It travels with the supervisor's heartbeat, so its size is bounded. */
final class Sample {
    static final int MAX_SERIES = 5_000;

    private static final int MAX_CHARACTERS = 500_000;

    private final List<UserMetric> metrics = new ArrayList<>();
    private final Set<List<Object>> series = new HashSet<>();
    private long characters;
    private boolean cut;

    OfTask ofTask(String component, int task) {
        return new OfTask(component, task);
    }

    List<UserMetric> metrics() {
        return metrics;
    }

    /** Whether any were left out for lack of room. */
    boolean isCut() {
        return cut;
    }

    /** The two metrics APIs have separate names, but Prometheus refuses a series that comes twice. */
    private void add(UserMetric metric) {
        int length = metric.get_component().length()
                + metric.get_name().length()
                + metric.get_key().length();
        if (metrics.size() >= MAX_SERIES || characters + length > MAX_CHARACTERS) {
            cut = true;
        } else if (series.add(List.of(metric.get_task(), metric.get_kind(), metric.get_name(), metric.get_key()))) {
            characters += length;
            metrics.add(metric);
        }
    }

    /** Takes the metrics of one task. */
    final class OfTask {
        private final String component;
        private final int task;

        private OfTask(String component, int task) {
            this.component = component;
            this.task = task;
        }

        void add(String name, String key, UserMetricKind kind, double value) {
            Sample.this.add(new UserMetric(component, task, name, key, kind, value));
        }

        void add(String name, UserMetricKind kind, long count, Map<Double, Double> quantiles) {
            UserMetric metric = new UserMetric(component, task, name, "", kind, (double) count);
            metric.set_quantiles(quantiles);
            Sample.this.add(metric);
        }
    }
}
