package io.gale.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Gauge;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class GaugesTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Gauges gauges = new Gauges(Runnable::run, nanos::get);
    private final List<String> read = new CopyOnWriteArrayList<>();

    @Test
    void quickGaugesAreAllReadEachTime() {
        Map<String, Gauge<?>> quick = threeThatTake(Duration.ofMillis(1));

        refreshAfter(Duration.ofSeconds(10), quick);
        refreshAfter(Duration.ofSeconds(10), quick);

        assertThat(read).containsExactlyInAnyOrder("a", "b", "c", "a", "b", "c");
    }

    @Test
    void gaugesThatBlockHoldUpTheirTaskOneAtATimeAndEachGetsItsTurn() {
        Map<String, Gauge<?>> blocked = threeThatTake(Duration.ofMinutes(1));

        refreshAfter(Duration.ofSeconds(10), blocked);
        refreshAfter(Duration.ofMinutes(90), blocked);
        assertThat(read).hasSize(1);

        refreshAfter(Duration.ofMinutes(10), blocked);
        refreshAfter(Duration.ofMinutes(100), blocked);
        assertThat(read).containsExactlyInAnyOrder("a", "b", "c");
    }

    private Map<String, Gauge<?>> threeThatTake(Duration time) {
        Map<String, Gauge<?>> three = new HashMap<>();
        for (String name : List.of("a", "b", "c")) {
            three.put(name, () -> {
                read.add(name);
                return nanos.addAndGet(time.toNanos());
            });
        }
        return three;
    }

    private void refreshAfter(Duration time, Map<String, Gauge<?>> own) {
        nanos.addAndGet(time.toNanos());
        gauges.refresh(own).join();
    }
}
