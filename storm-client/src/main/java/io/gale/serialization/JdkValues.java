package io.gale.serialization;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Carries the JDK's value classes through their public methods. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // users choose these types
final class JdkValues {
    private static final Set<Class<?>> EXACT_IN_KRYO = Set.of(
            Object.class,
            Class.class,
            BigInteger.class,
            BigDecimal.class,
            Date.class,
            java.sql.Date.class,
            java.sql.Time.class,
            Currency.class,
            StringBuilder.class,
            StringBuffer.class,
            URL.class,
            BitSet.class,
            Optional.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetTime.class,
            OffsetDateTime.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            Period.class);

    /** By supertype; the first that matches is taken. None of the serializers has state. */
    private static final Map<Class<?>, Serializer<?>> SERIALIZERS = new LinkedHashMap<>();

    static {
        SERIALIZERS.put(UUID.class, new DefaultSerializers.UUIDSerializer());
        add(URI.class, URI::toString, URI::create);
        add(File.class, File::getPath, File::new);
        add(Path.class, JdkValues::localPath, Path::of);
        add(Charset.class, Charset::name, Charset::forName);
        add(ZoneId.class, ZoneId::getId, ZoneId::of);
        add(TimeZone.class, JdkValues::zoneId, TimeZone::getTimeZone);
        add(Timestamp.class, time -> parts(time.getTime(), time.getNanos()), JdkValues::timestamp);
        // Kryo writes the local time alone, which is ambiguous when clocks go back.
        add(
                ZonedDateTime.class,
                time -> parts(time.toInstant(), time.getZone().getId()),
                parts -> ((Instant) parts[0]).atZone(ZoneId.of((String) parts[1])));
        add(GregorianCalendar.class, JdkValues::calendarParts, JdkValues::calendar);
        add(
                Locale.class,
                JdkValues::localeParts,
                parts ->
                        parts.length == 1 ? Locale.forLanguageTag(parts[0]) : new Locale(parts[0], parts[1], parts[2]));
        add(
                Pattern.class,
                pattern -> parts(pattern.pattern(), pattern.flags()),
                parts -> Pattern.compile((String) parts[0], (int) parts[1]));
        add(
                MathContext.class,
                context -> parts(context.getPrecision(), context.getRoundingMode()),
                parts -> new MathContext((int) parts[0], (RoundingMode) parts[1]));
        add(InetAddress.class, JdkValues::addressParts, JdkValues::address);
        add(
                InetSocketAddress.class,
                socket -> parts(socket.isUnresolved() ? socket.getHostString() : socket.getAddress(), socket.getPort()),
                parts -> parts[0] instanceof InetAddress address
                        ? new InetSocketAddress(address, (int) parts[1])
                        : InetSocketAddress.createUnresolved((String) parts[0], (int) parts[1]));
        add(ByteBuffer.class, JdkValues::bufferParts, JdkValues::buffer);
        add(AtomicBoolean.class, AtomicBoolean::get, AtomicBoolean::new);
        add(AtomicInteger.class, AtomicInteger::get, AtomicInteger::new);
        add(AtomicLong.class, AtomicLong::get, AtomicLong::new);
        add(AtomicReference.class, reference -> reference.get(), value -> new AtomicReference<>(value));
        add(
                AtomicIntegerArray.class,
                array -> IntStream.range(0, array.length()).map(array::get).toArray(),
                AtomicIntegerArray::new);
        add(
                AtomicLongArray.class,
                array ->
                        IntStream.range(0, array.length()).mapToLong(array::get).toArray(),
                AtomicLongArray::new);
        add(
                AtomicReferenceArray.class,
                array -> IntStream.range(0, array.length())
                        .mapToObj(i -> array.get(i))
                        .toArray(),
                values -> new AtomicReferenceArray<>(values));
        add(LongAdder.class, LongAdder::sum, sum -> {
            LongAdder adder = new LongAdder();
            adder.add(sum);
            return adder;
        });
        add(DoubleAdder.class, DoubleAdder::sum, sum -> {
            DoubleAdder adder = new DoubleAdder();
            adder.add(sum);
            return adder;
        });
        add(
                AbstractMap.SimpleEntry.class,
                entry -> parts(entry.getKey(), entry.getValue()),
                parts -> new AbstractMap.SimpleEntry<>(parts[0], parts[1]));
        add(
                Map.Entry.class,
                entry -> parts(entry.getKey(), entry.getValue()),
                parts -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]));
        addConstant(String.CASE_INSENSITIVE_ORDER);
        addConstant(Collections.reverseOrder());
        SERIALIZERS.put(
                String.CASE_INSENSITIVE_ORDER.reversed().getClass(),
                new Surrogate<Comparator<?>, Comparator<?>>(Comparator::reversed, Collections::reverseOrder));
    }

    private JdkValues() {}

    /** Whether Kryo's own default serializer carries all of this class. */
    static boolean isExactInKryo(Class<?> type) {
        return EXACT_IN_KRYO.contains(type) || EnumSet.class.isAssignableFrom(type);
    }

    /** The serializer for a class of the JDK, if it is a value class. */
    static Optional<Serializer<?>> serializerOf(Class<?> type) {
        if (GregorianCalendar.class.isAssignableFrom(type) && type != GregorianCalendar.class) {
            return Optional.empty(); // counts its years differently
        }
        return SERIALIZERS.entrySet().stream()
                .filter(entry -> entry.getKey().isAssignableFrom(type))
                .findFirst()
                .map(Map.Entry::getValue);
    }

    private static <T, S> void add(Class<T> type, Function<T, S> toSurrogate, Function<S, T> fromSurrogate) {
        SERIALIZERS.put(type, new Surrogate<>(toSurrogate, fromSurrogate));
    }

    private static void addConstant(Object constant) {
        SERIALIZERS.put(constant.getClass(), new Surrogate<Object, Boolean>(value -> true, present -> constant));
    }

    private static Object[] parts(Object... parts) {
        return parts;
    }

    private static String localPath(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw Refusal.of(path.getClass(), "its file system is open in this process only")
                    .exception();
        }
        return path.toString();
    }

    private static String zoneId(TimeZone zone) {
        if (!TimeZone.getTimeZone(zone.getID()).equals(zone)) {
            throw new Refusal(
                            zone.getClass().getName(),
                            "its rules are not those of its id, " + zone.getID(),
                            "Send a ZoneId instead")
                    .exception();
        }
        return zone.getID();
    }

    private static Timestamp timestamp(Object[] parts) {
        Timestamp time = new Timestamp((long) parts[0]);
        time.setNanos((int) parts[1]);
        return time;
    }

    private static Object[] calendarParts(GregorianCalendar calendar) {
        return parts(
                calendar.getTimeZone(),
                calendar.getGregorianChange(),
                calendar.isLenient(),
                calendar.getFirstDayOfWeek(),
                calendar.getMinimalDaysInFirstWeek(),
                calendar.getTimeInMillis());
    }

    private static GregorianCalendar calendar(Object[] parts) {
        GregorianCalendar calendar = new GregorianCalendar((TimeZone) parts[0]);
        calendar.setGregorianChange((Date) parts[1]);
        calendar.setLenient((boolean) parts[2]);
        calendar.setFirstDayOfWeek((int) parts[3]);
        calendar.setMinimalDaysInFirstWeek((int) parts[4]);
        calendar.setTimeInMillis((long) parts[5]);
        return calendar;
    }

    /** A tag holds scripts and extensions, but not the ill-formed names that the constructor accepts. */
    private static String[] localeParts(Locale locale) {
        return locale.getScript().isEmpty() && !locale.hasExtensions()
                ? new String[] {locale.getLanguage(), locale.getCountry(), locale.getVariant()}
                : new String[] {locale.toLanguageTag()};
    }

    private static Object[] addressParts(InetAddress address) {
        String text = address.toString(); // the one way to learn the host name, if any, without asking DNS
        return parts(
                text.substring(0, text.lastIndexOf('/')),
                address.getAddress(),
                address instanceof Inet6Address v6 ? v6.getScopeId() : 0);
    }

    private static InetAddress address(Object[] parts) {
        String host = "".equals(parts[0]) ? null : (String) parts[0];
        byte[] bytes = (byte[]) parts[1];
        int scope = (int) parts[2];
        try {
            return bytes.length == 4
                    ? InetAddress.getByAddress(host, bytes)
                    : Inet6Address.getByAddress(host, bytes, scope == 0 ? -1 : scope);
        } catch (UnknownHostException e) {
            throw new KryoException(e);
        }
    }

    private static Object[] bufferParts(ByteBuffer buffer) {
        byte[] content = new byte[buffer.capacity()];
        buffer.duplicate().clear().get(content);
        return parts(
                content,
                buffer.position(),
                buffer.limit(),
                buffer.isDirect(),
                buffer.isReadOnly(),
                buffer.order().equals(ByteOrder.BIG_ENDIAN));
    }

    private static ByteBuffer buffer(Object[] parts) {
        byte[] content = (byte[]) parts[0];
        ByteBuffer buffer =
                (boolean) parts[3] ? ByteBuffer.allocateDirect(content.length).put(content) : ByteBuffer.wrap(content);
        buffer.limit((int) parts[2]).position((int) parts[1]);
        return ((boolean) parts[4] ? buffer.asReadOnlyBuffer() : buffer)
                .order((boolean) parts[5] ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }
}
