package io.gale.multilang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChildJsonTest {
    record Point(int x, List<String> tags) {}

    static class Base {
        public int open = 1;
    }

    static final class Bean extends Base {
        private final boolean ready = true;
        private final Point at = new Point(2, List.of("a"));
        final String hidden = "secret";

        public boolean isReady() {
            return ready;
        }

        public Point getAt() {
            return at;
        }
    }

    @Property(tries = 300, seed = "8")
    void anyTextTravelsAsAscii(@ForAll String text) throws IOException {
        Map<String, Object> value = Map.of(text, List.of(text + "NaN \" Infinity \\ $1 🌩"));
        String json = ChildJson.write(value);

        assertThat(json).matches("\\p{ASCII}*").doesNotContain("\n");
        assertThat(ChildJson.parse(json)).isEqualTo(value);
    }

    @Test
    void everyDoubleThatPythonPrintsIsADouble() {
        assertThat(ChildJson.parse("[0.30000000000000004, -1.2345678901234568e-05, NaN, -Infinity, \"NaN\", 2.0]"))
                .isEqualTo(
                        List.of(0.1 + 0.2, -1.2345678901234568e-05, Double.NaN, Double.NEGATIVE_INFINITY, "NaN", 2.0));
    }

    @Test
    void aNumberThatNoDoubleHoldsKeepsItsDigits() {
        assertThat(ChildJson.parse("[0.123456789012345678901, 7, 1099511627776]"))
                .isEqualTo(List.of(new BigDecimal("0.123456789012345678901"), 7, 1L << 40));
    }

    @Test
    void valuesThatJsonLacksHaveAForm() throws IOException {
        List<Object> values = Arrays.asList(
                Double.NaN, Float.NEGATIVE_INFINITY, new byte[] {1, -2}, 'c', Thread.State.NEW, Duration.ZERO, null);

        assertThat(ChildJson.write(values)).isEqualTo("[NaN,-1e999,[1,-2],\"c\",\"NEW\",\"PT0S\",null]");
    }

    @Test
    void anObjectShowsWhatIsPublicOfIt() throws IOException {
        assertThat(ChildJson.parse(ChildJson.write(new Bean())))
                .isEqualTo(Map.of("open", 1, "ready", true, "at", Map.of("x", 2, "tags", List.of("a"))));
    }

    @Test
    void aValueThatContainsItselfIsRefused() {
        List<Object> loop = new ArrayList<>();
        loop.add(Map.of("again", loop));

        assertThatThrownBy(() -> ChildJson.write(loop)).hasMessageContaining("contains itself");
    }
}
