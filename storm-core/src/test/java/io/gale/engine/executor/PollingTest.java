package io.gale.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class PollingTest {
    private static final long MILLI = 1_000_000;

    private final Polling polling = new Polling(0);

    @Property(seed = "1", tries = 300)
    void aPollComesOnATickWithinAMillisecondOrAThousandthOfTheSilence(
            @ForAll @LongRange(min = -1L << 60, max = 1L << 60) long now,
            @ForAll @LongRange(max = 20_000 * MILLI) long silence) {
        Polling silent = new Polling(now - silence);
        silent.foundNothing(now - silence, 7, 0);
        silent.foundNothing(now, 7, 0);

        long wait = silent.nanosLeft(now);
        assertThat(wait).isBetween(1L, Math.max(MILLI, silence / 1000));
        assertThat((now + wait) % MILLI).isZero();
    }

    @Test
    void theLongestSilenceCostsEightMillisecondsAndAnEmitEndsIt() {
        long hour = 3_600_000 * MILLI;
        polling.foundNothing(0, 7, 0);
        polling.foundNothing(hour, 7, 0);
        assertThat(polling.nanosLeft(hour)).isEqualTo(8 * MILLI);

        polling.foundNothing(hour, 8, 0);
        assertThat(polling.nanosLeft(hour)).isEqualTo(MILLI);
    }

    @Test
    void aSpoutThatOnlyStopsWithTreesOpenIsAskedAfterEachAck() {
        polling.foundNothing(0, 1, 1);
        assertThat(polling.sitsOutAcks(MILLI / 10)).isFalse();
    }

    @Test
    void aSpoutThatHasCaughtUpIsLeftAloneUntilItsNextPoll() {
        polling.foundNothing(0, 1, 0);
        polling.foundNothing(MILLI, 5, 4);
        assertThat(polling.sitsOutAcks(MILLI + MILLI / 10)).isTrue();
        assertThat(polling.sitsOutAcks(2 * MILLI)).isFalse();
    }

    @Test
    void aSpoutThatFallsBehindIsSoonAskedAfterEachAckAgain() {
        polling.foundNothing(0, 1, 0);
        polling.foundNothing(100 * MILLI, 500, 50);
        assertThat(polling.sitsOutAcks(100 * MILLI + 1)).isFalse();
    }
}
