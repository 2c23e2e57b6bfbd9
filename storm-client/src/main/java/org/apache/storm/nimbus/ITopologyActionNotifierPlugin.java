package org.apache.storm.nimbus;

import java.util.Map;

/** Hears what is done to topologies. {@code nimbus.topology.action.notifier.plugin.class} names the class. */
public interface ITopologyActionNotifierPlugin {
    /** Called once, with Nimbus's settings. */
    void prepare(Map<String, Object> stormConf);

    /**
     * Called on one thread, after Nimbus has accepted an action.
     *
     * @param action {@code submitTopology}, {@code activate}, {@code deactivate}, {@code rebalance} or {@code
     *     killTopology}
     */
    void notify(String topologyName, String action);

    /** Called when Nimbus stops in good order. */
    void cleanup();
}
