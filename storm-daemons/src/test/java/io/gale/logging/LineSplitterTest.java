package io.gale.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineSplitterTest {
    private final List<String> lines = new ArrayList<>();
    private final PrintStream stream = new PrintStream(new LineSplitter(lines::add), false, UTF_8);

    @Test
    void handsOnWholeLinesHoweverTheyWereWritten() {
        stream.print("crème ");
        stream.print("brûlée\r\n\nunfinished");

        assertThat(lines).containsExactly("crème brûlée", "");
    }

    @Test
    void cutsAnEndlessLineBetweenCharacters() {
        String endless = "語".repeat(LineSplitter.MAX_LINE_BYTES);

        stream.println(endless);

        assertThat(lines).hasSize(3);
        assertThat(String.join("", lines)).isEqualTo(endless);
    }
}
