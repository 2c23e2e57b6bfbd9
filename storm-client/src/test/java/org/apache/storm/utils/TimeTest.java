package org.apache.storm.utils;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class TimeTest {
    @Test
    void aSleeperWakesWhenSimulatedTimeReachesItOrEnds() throws Exception {
        FutureTask<Long> naps = new FutureTask<>(() -> {
            Time.sleepSecs(10);
            long woke = Time.currentTimeMillis();
            Time.sleep(Long.MAX_VALUE);
            return woke;
        });
        Thread sleeper = new Thread(naps);
        try (var simulated = new Time.SimulatedTime()) {
            sleeper.start();
            await().atMost(Duration.ofMinutes(1)).until(() -> Time.isThreadWaiting(sleeper));
            Time.advanceTime(9_999);
            assertThat(Time.isThreadWaiting(sleeper)).isTrue();
            Time.advanceTime(1);
            await().atMost(Duration.ofMinutes(1)).until(() -> Time.isThreadWaiting(sleeper));
        }

        assertThat(naps.get(30, SECONDS)).isEqualTo(10_000);
        assertThatIllegalStateException().isThrownBy(() -> Time.advanceTime(1));
    }

    @Test
    void withAStepASleeperMovesTheTimeItself() {
        try (var simulated = new Time.SimulatedTime(10)) {
            Utils.sleep(25);

            assertThat(Time.currentTimeMillis()).isEqualTo(30);
        }
    }
}
