package org.apache.storm.policy;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.Map;
import org.apache.storm.Config;

/** Decides how a thread passes the time while it has nothing to do. Named by {@code topology.spout.wait.strategy}. */
public interface IWaitStrategy {
    /** A prepared instance of the class that {@code topology.backpressure.wait.strategy} names. */
    static IWaitStrategy createBackPressureWaitStrategy(Map<String, Object> topologyConf) {
        String key = Config.TOPOLOGY_BACKPRESSURE_WAIT_STRATEGY;
        IWaitStrategy strategy = Plugins.create(key, new Settings(topologyConf).text(key), IWaitStrategy.class);
        strategy.prepare(topologyConf, WaitSituation.BACK_PRESSURE_WAIT);
        return strategy;
    }

    /** Called once, before the first wait. */
    void prepare(Map<String, Object> conf, WaitSituation waitSituation);

    /**
     * Waits a little.
     *
     * @param idleCounter 0 if there has been work since the last call, else what the last call returned
     */
    int idle(int idleCounter) throws InterruptedException;

    /** What is waiting. Gale itself asks a strategy only for spouts: its bolts are woken by their input. */
    enum WaitSituation {
        SPOUT_WAIT,
        BOLT_WAIT,
        BACK_PRESSURE_WAIT;

        /** The start of the names of this situation's settings. */
        String prefix() {
            return switch (this) {
                case SPOUT_WAIT -> "topology.spout.wait.";
                case BOLT_WAIT -> "topology.bolt.wait.";
                case BACK_PRESSURE_WAIT -> "topology.backpressure.wait.";
            };
        }
    }
}
