package org.apache.storm.metric;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Reservoir;
import com.codahale.metrics.Timer;

/** Where a daemon's plug-ins keep their metrics. Registering a name again gives the metric that it already has. */
public class StormMetricsRegistry {
    private final MetricRegistry registry = new MetricRegistry();

    public StormMetricsRegistry() {}

    public Meter registerMeter(String name) {
        return registry.meter(name);
    }

    public Meter registerMeter(String name, Meter meter) {
        return registry.meter(name, () -> meter);
    }

    public Timer registerTimer(String name) {
        return registry.timer(name);
    }

    public Histogram registerHistogram(String name) {
        return registry.histogram(name);
    }

    public Histogram registerHistogram(String name, Reservoir reservoir) {
        return registry.histogram(name, () -> new Histogram(reservoir));
    }

    public <V> Gauge<V> registerGauge(String name, Gauge<V> gauge) {
        return registry.gauge(name, () -> gauge);
    }
}
