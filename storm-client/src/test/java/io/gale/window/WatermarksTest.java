package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WatermarksTest {
    private static final int LAG = 5;

    private final Watermarks watermarks = new Watermarks(LAG, 3, 6);

    @Property(seed = "1", tries = 200)
    void sendersThatKeepToTheLagAreNeverLateHoweverFarApartTheyAre(@ForAll long seed) {
        Random random = new Random(seed);
        Watermarks marks = new Watermarks(LAG, 3, 6);
        Watermarks.Input[] streams = {marks.addInput(3), marks.addInput(3)};
        long[] times = new long[6];
        long highest = Long.MIN_VALUE;
        for (int beat = 0; beat < 40; beat++) {
            for (int sender = 0; sender < times.length; sender++) {
                if ((beat + sender) % 3 == 0 || random.nextBoolean()) {
                    times[sender] += 1 + random.nextInt(1 + 20 * sender);
                    long time = times[sender] - random.nextInt(LAG + 1);
                    assertThat(time).isGreaterThanOrEqualTo(highest);
                    streams[sender / 3].observe(sender % 3, time);
                }
            }
            marks.beat();
            highest = Math.max(highest, marks.watermark().orElse(highest));
        }
        assertThat(highest).isPositive();
    }

    @Test
    void aSilentSenderGivesWayAndIsWaitedForAgainWhenItSpeaks() {
        Watermarks.Input stream = watermarks.addInput(2);
        for (int beat = 0; beat < 3; beat++) {
            assertThat(watermarks.watermark()).isEmpty();
            stream.observe(0, 100);
            watermarks.beat();
        }
        assertThat(watermarks.watermark()).hasValue(100 - LAG);

        stream.observe(0, 200);
        stream.observe(1, 150);
        assertThat(watermarks.watermark()).hasValue(150 - LAG);
    }

    @Test
    void whenAllSendersAreSilentTheFastestCountsUntilOneSpeaks() {
        Watermarks.Input stream = watermarks.addInput(2);
        stream.observe(0, 100);
        stream.observe(1, 50);
        beats(3);
        assertThat(watermarks.watermark()).hasValue(50 - LAG);
        beats(1);
        assertThat(watermarks.isSilent()).isTrue();
        assertThat(watermarks.watermark()).hasValue(100 - LAG);

        stream.observe(0, 300);
        beats(1);
        assertThat(watermarks.watermark()).hasValue(50 - LAG);
    }

    @Test
    void aStreamIsPassedOverOnlyOnceAnotherHasGoneOnWithoutIt() {
        Watermarks.Input ahead = watermarks.addInput(1);
        Watermarks.Input behind = watermarks.addInput(1);
        ahead.observe(0, 100);
        behind.observe(0, 50);
        beats(100);
        assertThat(watermarks.watermark()).hasValue(50 - LAG);

        ahead.observe(0, 200);
        beats(5);
        assertThat(watermarks.watermark()).hasValue(50 - LAG);
        beats(1);
        assertThat(watermarks.watermark()).hasValue(200 - LAG);
        assertThat(behind.isPassedOver()).isTrue();
    }

    @Test
    void withEndlessPatienceNobodyIsPassedOver() {
        Watermarks patient = new Watermarks(0, Long.MAX_VALUE, Long.MAX_VALUE);
        patient.addInput(2).observe(0, 100);
        for (int beat = 0; beat < 100; beat++) {
            patient.beat();
        }
        assertThat(patient.watermark()).isEmpty();
    }

    private void beats(int count) {
        for (int beat = 0; beat < count; beat++) {
            watermarks.beat();
        }
    }
}
