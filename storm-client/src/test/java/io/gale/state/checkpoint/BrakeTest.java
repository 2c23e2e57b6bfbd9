package io.gale.state.checkpoint;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrakeTest {
    private final Brake brake = new Brake(0);
    private long now;

    @ParameterizedTest
    @ValueSource(longs = {1_000, 50_000, 5_000_000})
    void aTaskTakesAFewMoreSecondsOfInputAndThenATrickle(long nanosPerInput) {
        long perSecond = SECONDS.toNanos(1) / nanosPerInput;

        assertThat(inputsIn(MILLISECONDS.toNanos(500), nanosPerInput)).isGreaterThan(perSecond * 4 / 10);
        assertThat(inputsIn(SECONDS.toNanos(60), nanosPerInput)).isLessThan(perSecond * 3 + 60 * 20);
        assertThat(inputsIn(DAYS.toNanos(1), nanosPerInput)).isBetween(18 * 86_400L, 20 * 86_400L);
    }

    private long inputsIn(long nanos, long nanosPerInput) {
        long inputs = 0;
        for (long end = now + nanos; now < end; inputs++) {
            now += nanosPerInput;
            long pause = brake.pauseAt(now);
            if (pause > 0) {
                now += pause;
                brake.resumeAt(now);
            }
        }
        return inputs;
    }
}
