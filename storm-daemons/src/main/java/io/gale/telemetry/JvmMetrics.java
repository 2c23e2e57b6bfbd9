package io.gale.telemetry;

import com.codahale.metrics.jvm.CachedThreadStatesGaugeSet;
import com.codahale.metrics.jvm.GarbageCollectorMetricSet;
import com.codahale.metrics.jvm.MemoryUsageGaugeSet;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Constants;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Time;

/** The built-in metrics of a worker as a whole, under Storm's names. */
final class JvmMetrics {
    /** The task that they belong to. */
    static final int TASK = (int) Constants.SYSTEM_TASK_ID;

    private JvmMetrics() {}

    static void register(TopologyContext system) {
        long startMillis = Time.currentTimeMillis();
        system.registerGauge("startTimeSecs", () -> startMillis / 1000);
        system.registerGauge("uptimeSecs", () -> Time.deltaMs(startMillis) / 1000);
        system.registerMetricSet("memory", new MemoryUsageGaugeSet());
        system.registerMetricSet("GC", new GarbageCollectorMetricSet());
        system.registerMetricSet("threads", new CachedThreadStatesGaugeSet(1, TimeUnit.SECONDS));
    }
}
