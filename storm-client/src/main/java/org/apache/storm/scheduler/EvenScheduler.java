package org.apache.storm.scheduler;

import io.gale.scheduler.placement.EvenPlacement;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;

/**
 * Spreads the executors that have no slot evenly over new workers, and never touches a worker that is assigned. This
 * is the one for another scheduler to hand the rest to.
 */
public class EvenScheduler implements IScheduler {
    /** Schedules the topologies. */
    public static void scheduleTopologiesEvenly(Topologies topologies, Cluster cluster) {
        new EvenPlacement(cluster, topologies).complete();
    }

    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metricsRegistry) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        scheduleTopologiesEvenly(topologies, cluster);
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
