package io.gale.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class KeyHashTest {
    enum Suit {
        CLUBS,
        HEARTS {
            @Override
            public String toString() {
                return "red";
            }
        }
    }

    private record Pair(Object first, long second) {}

    private record Mixed(boolean flag, char letter, float ratio, double share, byte small) {}

    private record Caseless(String text) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
        }

        @Override
        public int hashCode() {
            return text.toLowerCase(Locale.ROOT).hashCode();
        }
    }

    private record Versioned(int id, int version) {
        @Override
        public final boolean equals(Object other) {
            return other instanceof Versioned that && id == that.id;
        }

        @Override
        public final int hashCode() {
            return id;
        }
    }

    @Provide
    Arbitrary<List<Object>> keys() {
        Arbitrary<Object> leaves = Arbitraries.<Object>oneOf(
                        Arbitraries.strings().ofMaxLength(8),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.doubles(),
                        Arbitraries.chars(),
                        Arbitraries.bigDecimals(),
                        Arbitraries.of(true, false))
                .injectNull(0.05);
        Arbitrary<Object> nested = Arbitraries.recursive(
                () -> leaves,
                inner -> Arbitraries.<Object>oneOf(
                        inner.list().ofMaxSize(3),
                        inner.list().ofMaxSize(3).map(HashSet::new),
                        inner.map(Optional::ofNullable),
                        inner.map(value -> Collections.singletonMap("key", value)),
                        Combinators.combine(inner, Arbitraries.longs()).as(Pair::new)),
                0,
                3);
        return Arbitraries.<Object>oneOf(
                        nested,
                        nested.list().ofMaxSize(3).map(List::toArray),
                        Arbitraries.bytes().array(byte[].class),
                        Arbitraries.doubles().array(double[].class))
                .list()
                .ofMaxSize(4);
    }

    @Property(seed = "1", tries = 500)
    void foldsToDeepHashCode(@ForAll("keys") List<Object> key) {
        int hash = 1;
        for (Object value : key) {
            hash = 31 * hash + KeyHash.of(value);
        }
        assertThat(hash).isEqualTo(Arrays.deepHashCode(key.toArray()));
    }

    @Test
    void aPairOfTheStreamsApiHashesEnumsByNameAtAnyDepth() {
        assertThat(KeyHash.of(org.apache.storm.streams.Pair.of(List.of(Suit.CLUBS), 1)))
                .isEqualTo(KeyHash.of(org.apache.storm.streams.Pair.of(List.of("CLUBS"), 1)));
    }

    @Test
    void anEnumHashesAsItsNameWhereverItIs() {
        List<UnaryOperator<Object>> holders = List.of(
                value -> value,
                value -> List.of(value),
                value -> Set.of(value),
                value -> Map.of(value, 1),
                value -> Map.of(1, value),
                value -> Map.entry(value, 1),
                Optional::of,
                value -> new Object[] {value},
                value -> new Pair(List.of(value), 2));
        for (UnaryOperator<Object> holder : holders) {
            for (Suit suit : Suit.values()) {
                assertThat(KeyHash.of(holder.apply(suit))).isEqualTo(KeyHash.of(holder.apply(suit.name())));
            }
        }
    }

    @Test
    void aRecordKeepsItsHashWhetherGeneratedOrItsOwn() {
        Mixed mixed = new Mixed(true, 'x', 1.5f, -2.25, (byte) -3);
        assertThat(KeyHash.of(mixed)).isEqualTo(mixed.hashCode());
        assertThat(KeyHash.of(new Caseless("Gale"))).isEqualTo("gale".hashCode());
        assertThat(KeyHash.of(new Versioned(7, 2))).isEqualTo(7);
    }

    @Test
    void anIdentityHashIsRefusedByNameWhereverItIs() {
        StringBuilder text = new StringBuilder();
        for (Object key : List.of(text, List.of(text), new Pair(text, 1))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> KeyHash.of(key))
                    .withMessageContainingAll("java.lang.StringBuilder", "hashCode()");
        }
    }
}
