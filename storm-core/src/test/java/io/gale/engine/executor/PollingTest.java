package io.gale.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class PollingTest {
    private static final long MILLI = 1_000_000;

    @Property(seed = "1", tries = 300)
    void aPollComesOnATickWithinAMillisecondOrAThousandthOfTheSilence(
            @ForAll @LongRange(min = -1L << 60, max = 1L << 60) long now,
            @ForAll @LongRange(max = 10_000 * MILLI) long silence) {
        long wait = Polling.nanosToWait(now, silence);

        assertThat(wait).isBetween(1L, Math.max(MILLI, silence / 1000));
        assertThat((now + wait) % MILLI).isZero();
    }

    @Test
    void theLongestSilenceCostsFourMilliseconds() {
        assertThat(Polling.nanosToWait(0, Long.MAX_VALUE)).isEqualTo(4 * MILLI);
    }
}
