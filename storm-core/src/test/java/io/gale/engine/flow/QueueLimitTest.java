package io.gale.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueLimitTest {
    private QueueLimit limit = new QueueLimit(32_768, Duration.ofSeconds(30), 2);

    private int settleAt(long nanosPerTuple) {
        int current = Window.FIRST_LIMIT;
        for (int batch = 0; batch < 1000; batch++) {
            int count = Math.max(1, current / 4);
            current = limit.after(count, count * nanosPerTuple);
        }
        return current;
    }

    @ParameterizedTest
    @CsvSource({"100, 32768", "100000, 1000", "10000000, 128", "100000000, 30", "20000000000, 2"})
    void aQueueHoldsAboutATenthOfASecondAndNeverMuchOfTheTimeout(long nanosPerTuple, int expected) {
        assertThat(settleAt(nanosPerTuple)).isBetween(expected - 1, expected);
    }

    @Test
    void itGrowsOnlyAsTheBoltProvesItself() {
        assertThat(limit.after(16, 100)).isEqualTo(18);
    }

    @Test
    void theQueuesOfALongChainShareTheTimeout() {
        limit = new QueueLimit(32_768, Duration.ofSeconds(30), 15);
        assertThat(settleAt(100_000_000)).isBetween(4, 5);
    }

    @Test
    void itFollowsANewTimeout() {
        settleAt(100_000_000);
        limit.setTimeout(Duration.ofSeconds(10));
        assertThat(settleAt(100_000_000)).isBetween(9, 10);
    }

    @Test
    void itFollowsABoltThatSlowsDownAndRecovers() {
        settleAt(100);
        assertThat(settleAt(10_000_000)).isEqualTo(128);
        assertThat(settleAt(1000)).isEqualTo(32_768);
    }
}
