package org.apache.storm.scheduler.resource;

import io.gale.scheduler.placement.PackedPlacement;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;

/**
 * Packs executors into workers and nodes by the CPU and memory that their components ask for, with neighbours in the
 * graph together. A topology is placed whole or not at all, and may evict those of a lower priority.
 */
public class ResourceAwareScheduler implements IScheduler {
    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metricsRegistry) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        new PackedPlacement(cluster).place(topologies);
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
