package org.apache.storm.scheduler;

import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;

/**
 * Decides which worker runs each executor. Nimbus makes the one that {@code storm.scheduler} names through its public
 * constructor without arguments, and calls it from one thread.
 */
public interface IScheduler {
    /** Called once, before anything else, with Nimbus's configuration. */
    void prepare(Map<String, Object> conf, StormMetricsRegistry metricsRegistry);

    /**
     * Changes the cluster's assignments. What it holds on return takes effect, even if partial; if this throws or
     * hangs, nothing does. It is also called when there is nothing to place.
     *
     * @param topologies every topology, whatever its status
     */
    void schedule(Topologies topologies, Cluster cluster);

    /** The scheduler's own settings. Gale does not read them. */
    @SuppressWarnings("rawtypes") // Storm's signature
    Map config();

    /** Called when Nimbus stops in good order. */
    default void cleanup() {}
}
