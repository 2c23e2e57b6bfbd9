package io.gale.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Property(tries = 300, seed = "1")
    void valuesComeBackEqual(@ForAll("values") Object value) {
        assertThat(Json.parse(Json.write(value))).isEqualTo(value);
        assertThat(Json.survives(value)).isTrue();
        assertThat(Json.write(value)).doesNotContain("\n", "\r");
    }

    @Property(tries = 300, seed = "2")
    void aWholeNumberIsAnIntegerIfItFits(@ForAll long number) {
        Object expected = number == (int) number ? (Object) (int) number : (Object) number;
        assertThat(Json.parse(Json.write(number))).isEqualTo(expected);
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Object> scalars = Arbitraries.<Object>oneOf(
                        Arbitraries.strings().ofMaxLength(12),
                        Arbitraries.integers(),
                        Arbitraries.longs().greaterOrEqual(1L << 31),
                        Arbitraries.doubles().between(-1e6, 1e6),
                        Arbitraries.of(true, false))
                .injectNull(0.1);
        return Arbitraries.recursive(
                () -> scalars,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3),
                        Arbitraries.maps(Arbitraries.strings().ofMaxLength(4), inner)
                                .ofMaxSize(3)),
                0,
                3);
    }

    @Test
    void numbersGetStormsTypes() {
        assertThat(Json.parse("[2147483647, 2147483648, 9223372036854775808, 2.0, 1e3, 0.30000000000000004]"))
                .isEqualTo(List.of(
                        Integer.MAX_VALUE,
                        1L << 31,
                        BigInteger.ONE.shiftLeft(63),
                        2.0,
                        1000.0,
                        new BigDecimal("0.30000000000000004")));
    }

    @Test
    void valuesThatWouldChangeAreKnown() {
        assertThat(List.of(5L, 0.5f, Set.of(1L), Map.of("a", List.of(2.5)))).allMatch(Json::survives);
        assertThat(List.of(0.1f, (short) 1, 'c', Double.NaN, TimeUnit.DAYS, new int[0], Map.of(1, 2), new Object()))
                .noneMatch(Json::survives);
    }

    @Test
    void arraysEnumsAndNaNCanStillBeWritten() {
        assertThat(Json.write(List.of(new int[] {1, 2}, TimeUnit.DAYS, Double.NaN)))
                .isEqualTo("[[1,2],\"DAYS\",null]");
    }

    @Test
    void typedValuesAreJsonWhereTheyCanBe() {
        assertThat(List.of("7", "007", "0.5", "true", "null", "'7'", "[a,b]", "{a:1}").stream()
                        .map(Json::parseOrText))
                .containsExactlyElementsOf(
                        Arrays.asList(7, 7, 0.5, true, null, "7", List.of("a", "b"), Map.of("a", 1)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a b",
                "TRUE",
                "a#b",
                "http://host:80/",
                "/tmp/x",
                "-Xmx1g -Da=b,c",
                "1.2.3",
                "[1,",
                "\"a\" b"
            })
    void otherTypedValuesStayText(String text) {
        assertThat(Json.parseOrText(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "{\"a\":1} {}", "[1]", "null"})
    void whatIsNotAnObjectIsRefusedInOneLine(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Json.parseObject(text))
                .withMessageNotContaining("\n");
    }

    @Test
    void endlessNestingIsAnErrorAndNotAStackOverflow() {
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));
        assertThatIllegalArgumentException().isThrownBy(() -> Json.write(loop));
        assertThatIllegalArgumentException().isThrownBy(() -> Json.parse("[".repeat(100_000)));
    }
}
