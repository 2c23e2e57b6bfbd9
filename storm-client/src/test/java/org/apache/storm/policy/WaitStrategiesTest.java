package org.apache.storm.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.storm.policy.IWaitStrategy.WaitSituation;
import org.junit.jupiter.api.Test;

class WaitStrategiesTest {
    @Test
    void theProgressiveStrategySleepsOnlyAfterItsSpinsAndParks() throws InterruptedException {
        IWaitStrategy strategy = new WaitStrategyProgressive();
        strategy.prepare(
                Map.of(
                        "topology.spout.wait.progressive.level1.count",
                        2,
                        "topology.spout.wait.progressive.level2.count",
                        1),
                WaitSituation.SPOUT_WAIT);

        // Of the three ways to wait, only a sleep notices an interrupt.
        Thread.currentThread().interrupt();
        int idle = strategy.idle(strategy.idle(strategy.idle(0)));

        assertThatThrownBy(() -> strategy.idle(idle)).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aStrategyIsMadeFromItsNameAndTheDefaults() throws InterruptedException {
        IWaitStrategy strategy = IWaitStrategy.createBackPressureWaitStrategy(
                Map.of("topology.backpressure.wait.strategy", WaitStrategyPark.class.getName()));

        assertThat(strategy).isInstanceOf(WaitStrategyPark.class);
        assertThat(strategy.idle(4)).isEqualTo(5);
    }
}
