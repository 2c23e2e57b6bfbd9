package io.gale.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.state.StateCodec;
import java.io.File;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.streams.Pair;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

/** Keys and values of states, as Kryo wrote them: its built-in ids, the ids of registered classes, and each serializer. */
class StoredValuesTest {
    private final StateCodec codec = new StateCodec(
            Map.of(
                    Config.TOPOLOGY_KRYO_REGISTER, List.of(Registered.class.getName()),
                    Config.TOPOLOGY_STATE_KRYO_REGISTER, List.of(RegisteredForState.class.getName())),
            null);

    record Registered(String item, int count) {}

    record RegisteredForState(long number) {}

    record Unregistered(Object first, DayOfWeek day) {}

    static class Base {
        int inherited = 1;
    }

    static final class Bean extends Base {
        String name;
        long[] counts;

        @Override
        public String toString() {
            return inherited + name + Arrays.toString(counts);
        }
    }

    @Test
    void eachValueComesBackAndInItsOwnClassUnlessTheJdkHidesThat() throws Exception {
        List<Object> values = values();
        for (String fixture : Fixtures.texts(
                "state",
                "values.txt",
                () -> values.stream()
                        .map(value -> Base64.getEncoder().encodeToString(codec.write(value)) + "\n")
                        .collect(joining()))) {
            List<String> lines = fixture.lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                Object expected = values.get(i);
                Object value = codec.read(Base64.getDecoder().decode(lines.get(i)));
                if (Modifier.isPublic(expected.getClass().getModifiers())
                        || !expected.getClass().getModule().isNamed()) {
                    assertThat(value).hasSameClassAs(expected);
                }
                assertThat(value)
                        .matches(
                                read -> Objects.deepEquals(read, expected)
                                        || read.toString().equals(expected.toString()),
                                "is " + expected);
            }
        }
    }

    /** Line n of a fixture is value n, so add only at the end. */
    @SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // Users choose these types.
    private static List<Object> values() throws UnknownHostException {
        ZonedDateTime time = ZonedDateTime.parse("2024-10-27T02:30:00.5+01:00[Europe/Paris]");
        List<Integer> items = List.of(3, 1, 2);
        TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
        reversed.putAll(Map.of("a", 1, "b", 2));
        Exception failure = new IllegalStateException("kept");
        failure.setStackTrace(new StackTraceElement[] {new StackTraceElement("Bolt", "execute", "Bolt.java", 1)});
        Bean bean = new Bean();
        bean.inherited = 2;
        bean.name = "tea";
        bean.counts = new long[] {4, 5};
        return List.of(
                7,
                "é",
                1.5f,
                true,
                (byte) 8,
                'c',
                (short) 9,
                Long.MIN_VALUE,
                2.5,
                new byte[] {1, 2},
                new ArrayList<>(items),
                new HashMap<>(reversed),
                new HashSet<>(items),
                BigInteger.TEN.pow(30),
                new Values(1, null, "x"),
                new Registered("tea", 3),
                new RegisteredForState(4),
                new Unregistered(new Registered(null, 0), DayOfWeek.MONDAY),
                bean,
                new String[] {"a", null},
                new int[][] {{1}, {}},
                new BigDecimal("-1.200"),
                MathContext.DECIMAL32,
                new UUID(1, -2),
                URI.create("a://b/c?d=%20"),
                new File("a b/é"),
                StandardCharsets.UTF_16,
                Locale.CANADA_FRENCH,
                Pattern.compile("a+"),
                InetAddress.getByAddress("named", new byte[] {127, 0, 0, 1}),
                InetSocketAddress.createUnresolved("named", 80),
                ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1),
                BitSet.valueOf(new long[] {5, -1}),
                new Date(-5),
                Timestamp.from(time.toInstant()),
                GregorianCalendar.from(time),
                time,
                time.toInstant(),
                time.toLocalDateTime(),
                time.toOffsetDateTime(),
                time.getZone(),
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                Optional.of(DayOfWeek.FRIDAY),
                new AtomicLong(2),
                new AtomicReference<>("held"),
                new LinkedList<>(items),
                new ArrayDeque<>(items),
                new ArrayBlockingQueue<>(5, false, items),
                new TreeSet<>(items),
                reversed,
                new LinkedHashMap<>(reversed),
                new ConcurrentHashMap<>(reversed),
                EnumSet.of(DayOfWeek.SUNDAY),
                new EnumMap<>(Map.of(DayOfWeek.SUNDAY, 1)),
                items,
                Set.of(1, 2, 3),
                Map.of(1, 2),
                Arrays.asList(1, null),
                Collections.unmodifiableMap(new HashMap<>(reversed)),
                failure,
                Pair.of("key", 1L),
                new CheckPointState(4, CheckPointState.State.COMMITTED));
    }
}
