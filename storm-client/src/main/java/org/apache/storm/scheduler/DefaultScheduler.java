package org.apache.storm.scheduler;

import io.gale.scheduler.placement.EvenPlacement;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;

/**
 * Spreads each component evenly over a topology's workers, and the workers over the hosts. When workers are lost or
 * gained it evens the topology out again, with few moves.
 */
public class DefaultScheduler implements IScheduler {
    /** Schedules the topologies. Workers that the caller assigned in this round are left as they are. */
    public static void defaultSchedule(Topologies topologies, Cluster cluster) {
        new EvenPlacement(cluster, topologies).balance();
    }

    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metricsRegistry) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        defaultSchedule(topologies, cluster);
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
