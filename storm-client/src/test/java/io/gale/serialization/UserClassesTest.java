package io.gale.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class UserClassesTest {
    private static final Wire WIRE = new Wire(Map.of());
    private static final Wire WITH_JAVA = new Wire(Map.of(Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, true));

    static class Order {
        final Object lock = new Object();
        final UUID id;
        final Map<String, List<BigDecimal>> prices;

        Order(UUID id, Map<String, List<BigDecimal>> prices) {
            this.id = id;
            this.prices = prices;
        }
    }

    static final class RushOrder extends Order {
        final Optional<Instant> due;

        RushOrder(Instant due) {
            super(new UUID(1, 2), Map.of("tea", List.of(BigDecimal.ONE)));
            this.due = Optional.of(due);
        }
    }

    private record Masked(String secret) {
        @Override
        public String secret() {
            return "*".repeat(secret.length());
        }
    }

    static final class Page extends ArrayList<String> {
        private static final long serialVersionUID = 1;

        int number;

        Page() {
            add("header");
        }
    }

    static final class Counting extends HashSet<String> {
        private static final long serialVersionUID = 1;

        int added;

        @Override
        public boolean add(String item) {
            added++;
            return super.add(item);
        }
    }

    static final class Range extends AbstractList<Integer> {
        final int size;

        Range(int size) {
            this.size = size;
        }

        @Override
        public Integer get(int index) {
            return index;
        }

        @Override
        public int size() {
            return size;
        }
    }

    static final class Packed implements Serializable {
        private static final long serialVersionUID = 1;

        transient int number;

        Packed(int number) {
            this.number = number;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(number);
        }

        private void readObject(ObjectInputStream in) throws IOException {
            number = in.readInt();
        }
    }

    static final class Nothing implements Serializable {
        static final Nothing INSTANCE = new Nothing();
        private static final long serialVersionUID = 1;

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static final class Rejected extends Exception {
        private static final long serialVersionUID = 1;

        final Order order;

        Rejected(Order order) {
            super("out of stock");
            this.order = order;
        }
    }

    @Test
    void aPlainClassNeedsNoParticularConstructor() {
        RushOrder order = new RushOrder(Instant.EPOCH);
        RushOrder copy = WIRE.send(order);
        assertThat(List.of(copy.id, copy.prices, copy.due)).isEqualTo(List.of(order.id, order.prices, order.due));
        assertThat(copy.lock).isNotNull();
    }

    @Test
    void aRecordIsCarriedByItsFieldsNotItsAccessors() {
        Masked masked = new Masked("abc");
        assertThat(WIRE.send(masked)).isEqualTo(masked).isNotEqualTo(new Masked(masked.secret()));
    }

    @Test
    void aCollectionSubclassKeepsItsFieldsAndContents() {
        Page page = new Page();
        page.add("body");
        page.number = 7;

        Page copy = WIRE.send(page);

        assertThat(copy).containsExactly("header", "body");
        assertThat(copy.number).isEqualTo(7);
        assertThat(WIRE.send(new Range(3))).containsExactly(0, 1, 2);
    }

    @Test
    @SuppressWarnings("DoubleBraceInitialization") // users write it
    void doubleBracesArriveAsTheCollectionTheyFill() {
        Map<String, Integer> filled = new HashMap<>() {
            {
                put("a", 1);
            }
        };
        assertThat(WIRE.send(filled)).isExactlyInstanceOf(HashMap.class).isEqualTo(filled);
    }

    @Test
    void aSingletonStaysSingle() {
        assertThat(WIRE.send(Nothing.INSTANCE)).isSameAs(Nothing.INSTANCE);
    }

    @Test
    void anExceptionMayHoldWhatJavaCannotSerialize() {
        Rejected copy = WIRE.send(new Rejected(new RushOrder(Instant.EPOCH)));
        assertThat(copy).hasMessage("out of stock");
        assertThat(copy.order.id).isEqualTo(new UUID(1, 2));
    }

    @Test
    void whatFieldsWouldCarryWronglyIsRefusedWithAWayOutThatWorks() {
        Counting counting = new Counting();
        counting.add("a");
        for (Object value : List.of(new Packed(5), counting)) {
            assertThatThrownBy(() -> WIRE.send(value))
                    .hasMessageContainingAll(
                            value.getClass().getName(),
                            "registerSerialization",
                            Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION);
        }
        assertThat(WITH_JAVA.send(new Packed(5)).number).isEqualTo(5);
        assertThat(WITH_JAVA.send(counting).added).isEqualTo(1);
    }

    @Test
    void anInnerClassIsRefused() {
        int captured = WIRE.send(4);
        Object inner = new Object() {
            @Override
            public String toString() {
                return "holds " + captured;
            }
        };
        assertThatThrownBy(() -> WIRE.send(inner))
                .hasMessageContainingAll(inner.getClass().getName(), "static");
    }

    @Test
    void theJavaFallbackAddsToWhatCrossesAndTakesNothingAway() {
        assertThat(WITH_JAVA.send(new RushOrder(Instant.EPOCH)).due).contains(Instant.EPOCH);
        assertThat(WITH_JAVA.send(new Random(1)).nextLong()).isEqualTo(new Random(1).nextLong());
        TreeSet<Map.Entry<Integer, Integer>> byKey = new TreeSet<>(Map.Entry.comparingByKey());
        byKey.addAll(List.of(Map.entry(2, 0), Map.entry(1, 0)));
        assertThat(WITH_JAVA.send(byKey)).hasToString("[1=0, 2=0]");
    }
}
