package io.gale.ui.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.Latency;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBucket;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HistogramsTest {
    @Property(tries = 100, seed = "1")
    void eachBucketHoldsExactlyWhatIsWithinItsBound(@ForAll long seed) {
        Random random = new Random(seed);
        Map<Long, Long> byUpperNanos = new TreeMap<>();
        for (int i = random.nextInt(40); i > 0; i--) {
            byUpperNanos.merge((4L + random.nextInt(4)) << random.nextInt(40), 1L + random.nextInt(1000), Long::sum);
        }
        Latency latency = new Latency(0, 0, 0, 0, 0, 0, byUpperNanos);
        latency.set_total_ms(1500);

        HistogramDataPointSnapshot histogram = Histograms.of(latency, Labels.EMPTY);

        long soFar = 0;
        for (ClassicHistogramBucket bucket : histogram.getClassicBuckets()) {
            soFar += bucket.getCount();
            assertThat(soFar)
                    .isEqualTo(byUpperNanos.entrySet().stream()
                            .filter(source -> source.getKey() / 1e9 <= bucket.getUpperBound())
                            .mapToLong(Map.Entry::getValue)
                            .sum());
        }
        assertThat(histogram.getSum()).isEqualTo(1.5);
    }
}
