package io.gale.examples.benchmark.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
    @Test
    void givesThePercentilesOfAllTasksSinceAnEarlierReading(@TempDir Path folder) {
        Map<String, Object> conf = Map.of(Meter.FOLDER, folder.toString());
        Meter[] tasks = {new Meter(conf, 1), new Meter(conf, 2)};
        Reading.Reader reader = new Reading.Reader(folder);
        tasks[0].latency(Long.MAX_VALUE);
        Reading earlier = reader.read();

        for (int millis = 1; millis <= 1000; millis++) {
            tasks[millis % 2].latency(millis * 1_000_000L);
        }

        Reading gained = reader.read().since(earlier);
        assertThat(gained.latencyMillis(0.5)).isCloseTo(500, withinPercentage(2));
        assertThat(gained.latencyMillis(0.99)).isCloseTo(990, withinPercentage(2));
        assertThat(gained.latencyMillis(1)).isCloseTo(1000, withinPercentage(2));
    }
}
