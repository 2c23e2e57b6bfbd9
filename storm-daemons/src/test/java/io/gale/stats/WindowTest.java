package io.gale.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gale.generated.Latency;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.HdrHistogram.Histogram;

class WindowTest {
    @Property(tries = 20, seed = "1")
    void aWindowHoldsExactlyWhatHappenedInTheTimeThatItStates(@ForAll long seed) {
        Random random = new Random(seed);
        Window window = new Window(Duration.ofMinutes(10));
        FakeExecutor executor = new FakeExecutor("bolt", 1, 1);
        Map<Long, Long> tuplesAt = new HashMap<>(Map.of(0L, 0L));
        Tally total = Tally.NOTHING;
        for (int sample = 0; sample < 1000; sample++) {
            executor.perSecond = random.nextInt(1000);
            executor.nanosEach = random.nextInt(1 << 30);
            executor.run(Duration.ofSeconds(1 + random.nextInt(3)));
            total = Tally.of(executor.read(), total);
            tuplesAt.put(total.nanos(), executor.tuples);

            Tally held = window.advance(total);

            long expected = executor.tuples - tuplesAt.get(total.nanos() - held.nanos());
            assertThat(held.streams().get(new StreamKey("spout", "default")).get(Column.EXECUTED))
                    .isEqualTo(expected);
            assertThat(held.execute().sum()).isEqualTo(expected);
            assertThat(held.nanos()).isBetween(Math.min(total.nanos(), 537_000_000_000L), 600_000_000_000L);
            assertThat(window.marks()).isLessThanOrEqualTo(Window.STEPS + 1);
            assertThat(Tally.from(held.toRecord())).isEqualTo(held);
        }
    }

    @Property(tries = 100, seed = "2")
    void percentilesAreWithinAnEighthOfTheTruth(@ForAll long seed) {
        Random random = new Random(seed);
        long[] nanos = random.doubles(100, 3, 45)
                .mapToLong(bits -> (long) Math.pow(2, bits))
                .sorted()
                .toArray();
        Histogram histogram = new Histogram(1);
        for (long value : nanos) {
            histogram.recordValue(value);
        }

        Latency latency = Buckets.describe(Buckets.of(histogram), 0, 0);

        assertThat(latency.get_p50_ms()).isCloseTo(nanos[49] / 1e6, withinPercentage(12.51));
        assertThat(latency.get_p99_ms()).isCloseTo(nanos[98] / 1e6, withinPercentage(12.51));
        assertThat(latency.get_max_ms()).isCloseTo(nanos[99] / 1e6, withinPercentage(12.51));
        assertThat(latency.get_buckets().values().stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(100);
    }
}
