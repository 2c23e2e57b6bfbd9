package io.gale.cli.base;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.text.Json;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;

class TerminalTextTest {
    @Test
    void spellsOutWhatWouldDriveATerminal() {
        assertThat(TerminalText.inert("\033]0;title\007 \2332J over\rwrite " + (char) 0x202E))
                .isEqualTo("\\u001b]0;title\\u0007 \\u009b2J over\\u000dwrite \\u202e");
    }

    @Test
    void leavesOrdinaryTextAlone() {
        assertThat(TerminalText.inert("naïve 語 $1 \\ 🙂\r\n\tat Main")).isEqualTo("naïve 語 $1 \\ 🙂\n\tat Main");
    }

    @Test
    void keepsACellInItsRowAndColumn() {
        assertThat(TerminalText.cell("a\tb\nc")).isEqualTo("a\\tb\\nc");
    }

    @Property(tries = 300, seed = "1")
    void inertJsonStillHoldsTheExactText(@ForAll @CharRange(from = 0, to = 0xFF) String text) {
        String printed = TerminalText.inert(Json.write(List.of(text)));

        assertThat(printed).doesNotContainPattern("\\p{Cc}");
        assertThat(Json.parse(printed)).isEqualTo(List.of(text));
    }
}
