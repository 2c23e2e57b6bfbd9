package org.apache.storm.scheduler;

import io.gale.scheduler.placement.IsolatedPlacement;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;

/**
 * Gives each topology named in {@code isolation.scheduler.machines} that many hosts of its own. The other topologies
 * share the remaining hosts, as under {@link DefaultScheduler}.
 */
public class IsolationScheduler implements IScheduler {
    private Map<String, Integer> hostsByName = Map.of();

    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metricsRegistry) {
        hostsByName = IsolatedPlacement.hostsByName(conf);
    }

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        new IsolatedPlacement(cluster, hostsByName).place(topologies);
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
