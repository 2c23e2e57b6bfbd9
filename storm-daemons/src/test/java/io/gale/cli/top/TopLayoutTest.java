package io.gale.cli.top;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TopLayoutTest {
    @Test
    void numbersHaveThreeDigitsAndNeverHideARareEvent() {
        assertThat(DoubleStream.of(0, 0.0001, 0.1, 999, 999.6, 12_345, 2_500_000)
                        .mapToObj(Units::number))
                .containsExactly("0", "<0.01", "0.1", "999", "1k", "12.3k", "2.5M");
    }

    @Test
    void timesTakeTheUnitThatFits() {
        assertThat(DoubleStream.of(0.00025, 0.0123, 7, 30_000, 4e6).mapToObj(Units::millis))
                .containsExactly("250ns", "12.3us", "7ms", "30s", "4000s");
        assertThat(LongStream.of(5, 65, 3_660, 90_000).mapToObj(Units::duration))
                .containsExactly("5s", "1m 5s", "1h 1m", "1d 1h");
    }

    @Test
    void rowsOfATableAreCutAndNotWrapped() {
        assertThat(Screen.fit(List.of("  NAME  BUSY", "> sink  100%", "  a  1%"), 9, 8))
                .containsExactly("  NAME >", "> sink >", "  a  1%");
    }

    @Test
    void aPageIsWrappedAndCutToTheWindowWithNoControlSequence() {
        assertThat(Screen.fit(List.of("one two three", "\033[2Jx\ny"), 9, 9))
                .containsExactly("one two", "three", "\\u001b[2J", "x\\ny");
        assertThat(Screen.fit(List.of("a", "b", "c"), 2, 80)).containsExactly("a", "(more: storm top | less)");
    }
}
