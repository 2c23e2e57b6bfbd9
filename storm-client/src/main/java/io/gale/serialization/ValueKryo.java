package io.gale.serialization;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.io.Serializable;
import java.lang.reflect.InaccessibleObjectException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.serialization.SerializableSerializer;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A Kryo that needs no registration and no {@code --add-opens}, and that either carries a value whole or refuses it.
 * Kryo's own defaults match by supertype and drop what a subclass adds, so they serve only where they are exact.
 *
 * <p>States are stored in the forms that its serializers write, so a change to one needs a new format of segments.
 */
public class ValueKryo extends FamilyKryo {
    /** Ends a value that contains itself well before the thread's stack does. */
    private static final int MAX_DEPTH = 1000;

    /** Registered so that they cross as a number and not by name. Must be the same list on every JDK. */
    private static final List<Class<?>> COMMON = List.of(
            Object[].class,
            String[].class,
            int[].class,
            long[].class,
            double[].class,
            float[].class,
            short[].class,
            char[].class,
            boolean[].class,
            UUID.class,
            BigDecimal.class,
            URI.class,
            Date.class,
            java.sql.Date.class,
            java.sql.Timestamp.class,
            Instant.class,
            Duration.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            ZoneOffset.class,
            Optional.class,
            LinkedList.class,
            ArrayDeque.class,
            LinkedHashSet.class,
            TreeSet.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            Arrays.asList().getClass(),
            List.of().getClass(),
            List.of(1).getClass(),
            Set.of().getClass(),
            Set.of(1).getClass(),
            Map.of().getClass(),
            Map.of(1, 1).getClass(),
            Collections.emptyList().getClass(),
            Collections.emptyMap().getClass(),
            Collections.singletonList(1).getClass(),
            Collections.unmodifiableList(new ArrayList<>()).getClass(),
            Collections.unmodifiableMap(new HashMap<>()).getClass());

    // Null while Kryo's constructor adds its own defaults.
    private final @Nullable List<Class<?>> userDefaults = new ArrayList<>();
    private boolean javaAsLastResort;
    private boolean javaFirst;

    protected ValueKryo() {
        setRegistrationRequired(false);
        setReferences(false);
        setOptimizedGenerics(false); // trusts declared type arguments, which erasure lets programs break
        setMaxDepth(MAX_DEPTH);
        setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    }

    /** Whether classes met from now on get Java serialization instead of a refusal. */
    protected final void allowJavaAsLastResort(boolean allowed) {
        javaAsLastResort = allowed;
    }

    /** Ends configuration. The common classes come last, so that they take no id that a decorator asks for. */
    final void finish(boolean fallBackOnJava) {
        javaAsLastResort = fallBackOnJava;
        javaFirst = fallBackOnJava;
        COMMON.forEach(this::register);
        if (getClassResolver().getRegistration(ClosureSerializer.Closure.class) == null) {
            register(
                    ClosureSerializer.Closure.class,
                    fallBackOnJava
                            ? new SerializableSerializer()
                            : new Refusal(
                                    "lambda",
                                    "it is code, not data",
                                    "Use a named class or an enum in its place, as a comparator too"));
        }
    }

    @SuppressWarnings("rawtypes") // Kryo's signature
    @Override
    public Serializer getDefaultSerializer(Class type) {
        Serializer<?> chosen = choose(type);
        return chosen instanceof Refusal && javaAsLastResort && Serializable.class.isAssignableFrom(type)
                ? new SerializableSerializer()
                : chosen;
    }

    /**
     * Registers a class that the settings name. The topology has run with Kryo's own serializer for it, so it gets that
     * where it would otherwise be refused.
     */
    final void registerNamed(Class<?> type) {
        if (!UserClasses.isJdk(type) && getDefaultSerializer(type) instanceof Refusal) {
            try {
                register(type, kryosOwn(type));
            } catch (IllegalArgumentException | InaccessibleObjectException hidden) {
                register(type); // Kryo cannot reach its fields, and the refusal says so.
            }
        } else {
            register(type);
        }
    }

    private Serializer<?> choose(Class<?> type) {
        if (hasUserDefault(type)) {
            return super.getDefaultSerializer(type);
        }
        if (type.isArray()
                || Enum.class.isAssignableFrom(type)
                || KryoSerializable.class.isAssignableFrom(type)
                || JdkValues.isExactInKryo(type)) {
            return kryosOwn(type);
        }
        if (type == ArrayList.class || type == HashSet.class || type == Values.class) {
            return new CheckedSizes.OfCollection();
        }
        if (type == HashMap.class) {
            return new CheckedSizes.OfMap();
        }
        if (javaFirst && Serializable.class.isAssignableFrom(type) && !UserClasses.isJdk(type)) {
            return new SerializableSerializer();
        }
        if (Throwable.class.isAssignableFrom(type)) {
            return new ThrowableSerializer();
        }
        if (!UserClasses.isJdk(type)) {
            return UserClasses.serializerOf(this, type);
        }
        return JdkValues.serializerOf(type)
                .or(() -> Containers.serializerOf(type))
                .or(() -> Views.serializerOf(type))
                .orElseGet(() -> Refusal.of(type, "the JDK hides its state"));
    }

    private Serializer<?> kryosOwn(Class<?> type) {
        return CheckedSizes.inPlaceOf(super.getDefaultSerializer(type), this, type);
    }

    private boolean hasUserDefault(Class<?> type) {
        return type.isAnnotationPresent(DefaultSerializer.class)
                || (userDefaults != null && userDefaults.stream().anyMatch(base -> base.isAssignableFrom(type)));
    }

    @SuppressWarnings("rawtypes") // Kryo's signature
    @Override
    public void addDefaultSerializer(Class type, Serializer serializer) {
        super.addDefaultSerializer(type, serializer);
        noteDefault(type);
    }

    @SuppressWarnings("rawtypes") // Kryo's signature
    @Override
    public void addDefaultSerializer(Class type, SerializerFactory factory) {
        super.addDefaultSerializer(type, factory);
        noteDefault(type);
    }

    @SuppressWarnings("rawtypes") // Kryo's signature
    @Override
    public void addDefaultSerializer(Class type, Class<? extends Serializer> serializer) {
        super.addDefaultSerializer(type, serializer);
        noteDefault(type);
    }

    private void noteDefault(Class<?> type) {
        if (userDefaults != null) {
            userDefaults.add(type);
        }
    }
}
