package io.gale.engine.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScaleTest {
    private static final int MEGABYTE = 1 << 20;

    private final Scale scale = new Scale();

    private record Holder(Object first, Object second) {}

    private int weigh(Object value) {
        return scale.weigh(new Object[] {value, null});
    }

    static Stream<Named<Object>> megabytes() {
        return Stream.of(
                Named.of("a text", "x".repeat(MEGABYTE)),
                Named.of("numbers", new double[MEGABYTE / 8]),
                Named.of("a buffer", ByteBuffer.allocate(MEGABYTE)),
                Named.of("a field", new Holder(1, new byte[MEGABYTE])),
                Named.of("JSON", new HashMap<>(Map.of("id", 1, "body", Map.of("pages", List.of(new byte[MEGABYTE]))))),
                Named.of(
                        "many rows",
                        Stream.generate(() -> new Holder(null, new byte[1024]))
                                .limit(1024)
                                .toList()));
    }

    @ParameterizedTest
    @MethodSource("megabytes")
    void aMegabyteIsFoundWhereverItIs(Object value) {
        assertThat(weigh(value)).isBetween(MEGABYTE, MEGABYTE * 5 / 4);
    }

    static Stream<Named<Object>> models() {
        return Stream.of(
                Named.of("a matrix", new double[200][1000]),
                Named.of(
                        "words",
                        new HashSet<>(IntStream.range(0, 50_000)
                                .mapToObj("w%d"::formatted)
                                .toList())),
                Named.of("an object", new Holder(new byte[MEGABYTE], null)));
    }

    @ParameterizedTest
    @MethodSource("models")
    void whatTuplesShareCountsOnce(Object model) {
        assertThat(weigh(new Holder(model, null))).isGreaterThan(MEGABYTE);
        for (int i = 0; i < 100; i++) {
            assertThat(weigh(model)).isLessThan(200);
            assertThat(weigh(new Holder(model, new byte[8][5000]))).isBetween(40_000, 41_000);
        }
    }

    @Test
    void aValueThatHoldsItselfIsWeighed() {
        List<Object> ring = new ArrayList<>();
        ring.add(new Holder(ring, ring));
        assertThat(weigh(ring)).isBetween(100, 1000);
    }

    @Test
    void aCollectionOfTheUsersOwnIsNotAskedForItsElements() {
        List<Object> lazy = new AbstractList<>() {
            @Override
            public Object get(int index) {
                throw new AssertionError("loaded");
            }

            @Override
            public int size() {
                throw new AssertionError("loaded");
            }
        };
        assertThat(weigh(lazy)).isPositive();
    }
}
