package io.gale.state.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrakeTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final Brake brake = new Brake(0, Duration.ofSeconds(8));
    private long now;

    @ParameterizedTest
    @ValueSource(longs = {1_000, 50_000, 5_000_000})
    void aTaskTakesAFewMoreSecondsOfInputAndThenATrickle(long nanosPerInput) {
        long perSecond = SECOND / nanosPerInput;

        assertThat(inputsIn(1, nanosPerInput, true)).isEqualTo(perSecond);
        assertThat(inputsIn(60, nanosPerInput, true)).isLessThan(perSecond * 3 + 60 * 20);
        assertThat(inputsIn(3_600, nanosPerInput, true)).isBetween(19 * 3_600L, 21 * 3_600L);
    }

    @Test
    void aLongQueueBeforeARoundIsThroughWithinTheTimeoutButARoundThatNeverComesCostsLittle() {
        inputsIn(60, 1_000, true);

        assertThat(inputsIn(22, 1_000, false)).isGreaterThan(100_000);
        assertThat(inputsIn(3_600, 1_000, false)).isLessThan(1_000_000);
        assertThat(inputsIn(60, 1_000, false)).isLessThan(21 * 60);
    }

    private long inputsIn(long seconds, long nanosPerInput, boolean roundsArrive) {
        long inputs = 0;
        for (long end = now + seconds * SECOND; now < end; inputs++) {
            now += nanosPerInput;
            if (roundsArrive) {
                brake.roundArrived(now);
            }
            now += brake.pauseAt(now);
        }
        return inputs;
    }
}
