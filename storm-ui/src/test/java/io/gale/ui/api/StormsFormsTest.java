package io.gale.ui.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.Count;
import io.gale.generated.InputStatistics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StormsFormsTest {
    @ParameterizedTest
    @CsvSource({"0, 0s", "59, 59s", "600, 10m 0s", "10800, 3h 0m 0s", "864001, 10d 0h 0m 1s"})
    void aSpanBeginsAtItsLargestUnit(long seconds, String text) {
        assertThat(Row.span(seconds)).isEqualTo(text);
    }

    @Test
    void latenciesAreWeightedByWhatTheyTime() {
        Streams streams = new Streams(List.of(), List.of(input(30, 10, 1), input(10, 10, 5), input(0, 0, 0)));

        assertThat(streams.executed())
                .isEqualTo(Map.of(
                        "executed",
                        40L,
                        "acked",
                        20L,
                        "failed",
                        20L,
                        "executeLatency",
                        "2.000",
                        "processLatency",
                        "3.000"));
        assertThat(streams.completed()).containsEntry("completeLatency", "0.000");
    }

    private static InputStatistics input(long executed, long acked, double millis) {
        return new InputStatistics(
                "spout",
                "default",
                false,
                new Count(executed, 0),
                new Count(acked, 0),
                new Count(executed - acked, 0),
                millis,
                millis);
    }
}
