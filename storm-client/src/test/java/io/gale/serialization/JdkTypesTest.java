package io.gale.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.KryoException;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // users choose these types
class JdkTypesTest {
    private static final Wire WIRE = new Wire(Map.of());

    enum Sign {
        PLUS,
        MINUS {
            @Override
            public String toString() {
                return "-";
            }
        }
    }

    private record Pair(Object first, long second) {}

    static Stream<Object> values() throws Exception {
        ZonedDateTime repeatedHour = ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]");
        return Stream.of(
                new HashMap<>(Map.of("a", 1, "b", 2)),
                new ConcurrentHashMap<>(Map.of("a", 1, "b", 2)),
                new HashSet<>(List.of(3, 1, 2)),
                new UUID(1, -2),
                URI.create("a://b/c?d=%20#e"),
                new BigDecimal("-1.200"),
                BigInteger.TEN.pow(40),
                MathContext.DECIMAL32,
                new Date(-5),
                new java.sql.Date(5),
                new java.sql.Time(6),
                Timestamp.valueOf("1969-12-31 23:59:58.123456789"),
                GregorianCalendar.from(repeatedHour),
                TimeZone.getTimeZone("Asia/Tokyo"),
                repeatedHour,
                repeatedHour.withEarlierOffsetAtOverlap(),
                repeatedHour.toOffsetDateTime(),
                repeatedHour.toOffsetDateTime().toOffsetTime(),
                Instant.ofEpochSecond(-9, 1),
                Instant.MAX,
                LocalDate.MIN,
                LocalTime.MAX,
                LocalDateTime.MAX,
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                Year.of(-4),
                YearMonth.of(2024, 2),
                MonthDay.of(2, 29),
                ZoneOffset.ofTotalSeconds(-61),
                ZoneId.of("UTC"),
                Optional.empty(),
                Optional.of(Sign.MINUS),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(0.5),
                Locale.CANADA_FRENCH,
                Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec"),
                Currency.getInstance("EUR"),
                StandardCharsets.UTF_16,
                String.class,
                int[].class,
                InetAddress.getByAddress("named", new byte[] {127, 0, 0, 1}),
                InetAddress.getByAddress(new byte[16]),
                InetSocketAddress.createUnresolved("named", 80),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
                new File("a b/é"),
                Path.of("a b", "c"),
                BitSet.valueOf(new long[] {5, 0, -1}),
                Sign.PLUS,
                Sign.MINUS,
                TimeUnit.DAYS,
                new Pair(new Pair(null, 1), 2),
                new AbstractMap.SimpleEntry<>("k", null),
                new AbstractMap.SimpleImmutableEntry<>("k", 1),
                new int[][] {{1}, {}},
                new Sign[] {Sign.MINUS, null, Sign.PLUS},
                new UUID[] {new UUID(1, 2), null},
                new String[] {"a", null},
                new Pair[] {new Pair("a", 1)});
    }

    static Stream<Object> containers() {
        List<Integer> items = List.of(3, 1, 2);
        Map<String, Integer> pairs = new LinkedHashMap<>();
        items.forEach(item -> pairs.put("k" + item, item));
        TreeSet<String> caseless = new TreeSet<>(String.CASE_INSENSITIVE_ORDER.reversed());
        caseless.addAll(List.of("a", "B", "c"));
        TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
        reversed.putAll(pairs);
        Set<Integer> concurrentSet = ConcurrentHashMap.newKeySet();
        concurrentSet.addAll(items);
        return Stream.of(
                new ArrayList<>(items),
                new Values(1, null, Sign.MINUS),
                new ArrayList<>(List.of(Sign.MINUS, Sign.MINUS)),
                new LinkedList<>(items),
                new Vector<>(items),
                new ArrayDeque<>(items),
                new PriorityQueue<>(items),
                new LinkedHashSet<>(items),
                caseless,
                reversed,
                pairs,
                new Hashtable<>(Map.of(1, 2)),
                Arrays.asList(1, null),
                new CopyOnWriteArrayList<>(items),
                new CopyOnWriteArraySet<>(items),
                new ConcurrentLinkedQueue<>(items),
                new ConcurrentSkipListSet<>(caseless),
                concurrentSet,
                new ConcurrentSkipListMap<>(reversed),
                new ArrayBlockingQueue<>(5, false, items),
                new LinkedBlockingDeque<>(items),
                EnumSet.of(Sign.MINUS),
                EnumSet.noneOf(Sign.class),
                EnumSet.allOf(Character.UnicodeScript.class),
                new EnumMap<>(Map.of(Sign.MINUS, 1)),
                new EnumMap<>(Sign.class),
                new AtomicInteger(1),
                new AtomicLong(2),
                new AtomicBoolean(true),
                new AtomicReference<>(items),
                new AtomicReference<>(),
                new AtomicIntegerArray(new int[] {1}),
                new AtomicLongArray(new long[] {2}),
                new AtomicReferenceArray<>(new String[] {"a", null}),
                new StringBuilder("é!").reverse());
    }

    static Stream<Object> views() {
        List<Integer> items = new ArrayList<>(List.of(3, 1, 2));
        TreeMap<String, Integer> sorted = new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3));
        return Stream.of(
                List.of(),
                List.of(1),
                List.copyOf(items),
                Stream.of(1, null).toList(),
                Set.of(1, 2, 3),
                Map.of(),
                Map.of(1, 2),
                Map.of(1, 2, 3, 4),
                List.copyOf(items).subList(1, 3),
                Collections.emptySet(),
                Collections.emptyNavigableMap(),
                Collections.singleton(null),
                Collections.singletonMap(1, 2),
                Collections.nCopies(2, "a"),
                Collections.unmodifiableList(items),
                Collections.unmodifiableCollection(items),
                Collections.unmodifiableMap(sorted),
                Collections.unmodifiableSortedMap(sorted),
                Collections.synchronizedList(items),
                Collections.synchronizedSortedSet(sorted.navigableKeySet()),
                Collections.synchronizedMap(sorted),
                Collections.checkedList(items, Integer.class),
                items.subList(1, 3),
                sorted.keySet(),
                sorted.values(),
                sorted.entrySet(),
                sorted.descendingMap(),
                sorted.descendingKeySet(),
                sorted.headMap("c"),
                sorted.firstEntry(),
                Map.entry(1, 2),
                new HashMap<>(sorted).keySet(),
                new HashMap<>(sorted).entrySet(),
                new ConcurrentSkipListMap<>(sorted).tailMap("b"),
                new EnumMap<>(Map.of(Sign.PLUS, 1, Sign.MINUS, 2)).entrySet());
    }

    @Test
    void valuesArriveEqual() throws Exception {
        assertThat(values())
                .allSatisfy(
                        value -> assertThat(WIRE.send(value)).isEqualTo(value).hasSameClassAs(value));
    }

    @Test
    void containersArriveAsTheirOwnClassInTheirOrder() {
        assertThat(containers())
                .allSatisfy(value ->
                        assertThat(WIRE.send(value)).hasSameClassAs(value).hasToString(value.toString()));
    }

    @Test
    void viewsArriveWithTheirInterfacesAndOrder() {
        List<Class<?>> interfaces = List.of(
                Collection.class,
                List.class,
                Set.class,
                NavigableSet.class,
                SortedSet.class,
                Map.class,
                SortedMap.class,
                NavigableMap.class,
                Map.Entry.class);
        assertThat(views()).allSatisfy(view -> {
            Object copy = WIRE.send(view);
            assertThat(copy).hasToString(view.toString());
            assertThat(interfaces).filteredOn(api -> api.isInstance(view)).allMatch(api -> api.isInstance(copy));
        });
    }

    @Test
    void theUnmodifiableStaysSo() {
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> WIRE.send(List.of(1)).add(2));
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() ->
                        WIRE.send(Collections.unmodifiableMap(new HashMap<>())).put(1, 2));
    }

    @Test
    void whatEqualityIgnoresArrivesToo() throws Exception {
        Map<Integer, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
        recent.put(1, 1);
        recent.put(2, 2);
        Map<Integer, Integer> copy = WIRE.send(recent);
        assertThat(copy.get(1)).isEqualTo(1);
        assertThat(copy.keySet()).containsExactly(2, 1);

        Properties defaults = new Properties();
        defaults.setProperty("colour", "grey");
        assertThat(WIRE.send(new Properties(defaults)).getProperty("colour")).isEqualTo("grey");
        assertThat(WIRE.send(new LinkedBlockingQueue<>(3)).remainingCapacity()).isEqualTo(3);
        assertThat(WIRE.send(Pattern.compile("a+", Pattern.CASE_INSENSITIVE))
                        .matcher("AA")
                        .matches())
                .isTrue();
        assertThat(WIRE.send(InetAddress.getByAddress("named", new byte[] {127, 0, 0, 1})))
                .hasToString("named/127.0.0.1");
    }

    @Test
    void aBufferKeepsItsPlaceAndIsNotConsumed() {
        ByteBuffer buffer =
                ByteBuffer.allocateDirect(8).order(ByteOrder.LITTLE_ENDIAN).putInt(77);

        ByteBuffer copy = WIRE.send(buffer);

        assertThat(buffer.position()).isEqualTo(4);
        assertThat(copy.flip().getInt()).isEqualTo(77);
        assertThat(WIRE.send(ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1).asReadOnlyBuffer()))
                .isEqualTo(ByteBuffer.wrap(new byte[] {2}));
    }

    @Test
    void anExceptionKeepsItsFieldsCauseAndStack() {
        SQLException thrown = new SQLException("no table", "42S02", 1146, new NoSuchFileException("a.db"));
        thrown.addSuppressed(new IllegalStateException("closing"));

        SQLException copy = WIRE.send(thrown);

        assertThat(copy.getSQLState()).isEqualTo("42S02");
        assertThat(copy.getErrorCode()).isEqualTo(1146);
        assertThat(copy.getStackTrace()).isEqualTo(thrown.getStackTrace());
        assertThat(copy.getCause()).isInstanceOf(NoSuchFileException.class).hasMessage("a.db");
        assertThat(copy.getSuppressed()).extracting(Throwable::getMessage).containsExactly("closing");
    }

    @Test
    void whatCannotArriveWholeIsRefusedByName() {
        IdentityHashMap<Object, Integer> identities = new IdentityHashMap<>();
        identities.put(new UUID(1, 1), 1);
        identities.put(new UUID(1, 1), 2);
        for (Object value : List.of(
                new Random(),
                Thread.currentThread(),
                identities.keySet(),
                new SimpleTimeZone(1, "UTC"),
                Collections.asLifoQueue(new ArrayDeque<>()))) {
            assertThatThrownBy(() -> WIRE.send(value))
                    .isInstanceOf(KryoException.class)
                    .hasMessageContaining("Cannot send a " + value.getClass().getName());
        }
        assertThatThrownBy(() -> WIRE.send(new TreeSet<>(Comparator.comparing(String::length))))
                .hasMessageContainingAll("lambda", "named class");
    }

    @Test
    void aValueThatContainsItselfFailsAlone() {
        List<Object> loop = new ArrayList<>();
        loop.add(loop);
        assertThatThrownBy(() -> WIRE.send(loop))
                .isInstanceOf(KryoException.class)
                .hasMessageContaining("depth");
        assertThat(WIRE.send(new Pair(Sign.PLUS, 1))).isEqualTo(new Pair(Sign.PLUS, 1));
    }

    @Provide
    Arbitrary<Object> nested() {
        Arbitrary<Object> leaves = Arbitraries.<Object>oneOf(
                        Arbitraries.strings().ofMaxLength(8),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.doubles(),
                        Arbitraries.bigDecimals(),
                        Arbitraries.of(Sign.class),
                        Arbitraries.longs().map(Instant::ofEpochMilli),
                        Arbitraries.longs().map(bits -> new UUID(bits, ~bits)))
                .injectNull(0.1);
        return Arbitraries.recursive(
                () -> leaves,
                inner -> {
                    Arbitrary<List<Object>> lists = inner.list().ofMaxSize(4);
                    return Arbitraries.<Object>oneOf(
                            lists,
                            lists.map(HashSet::new),
                            lists.map(LinkedList::new),
                            lists.map(Collections::unmodifiableList),
                            lists.map(list -> list.subList(0, list.size() / 2)),
                            inner.map(Optional::ofNullable),
                            Combinators.combine(inner, inner).as(Collections::singletonMap),
                            Combinators.combine(inner, inner)
                                    .as((key, value) -> new HashMap<>(Collections.singletonMap(key, value))),
                            Combinators.combine(inner, Arbitraries.longs()).as(Pair::new));
                },
                0,
                3);
    }

    @Property(seed = "1", tries = 500)
    void anyNestingArrivesEqual(@ForAll("nested") Object value) {
        assertThat(WIRE.send(value)).isEqualTo(value);
    }
}
