package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import io.gale.config.ConfigException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The setting {@code topology.kryo.register}.
 *
 * @param serializers by class name, the name of its serializer, or null for the default
 */
record Registrations(SortedMap<String, @Nullable String> serializers) {
    private static final Logger LOG = LoggerFactory.getLogger(Registrations.class);

    /** The parameters that a serializer's constructor may have, in order of preference. */
    private static final List<List<Class<?>>> CONSTRUCTORS = List.of(
            List.of(Kryo.class, Class.class, Map.class),
            List.of(Kryo.class, Class.class),
            List.of(Kryo.class, Map.class),
            List.of(Kryo.class),
            List.of(Class.class, Map.class),
            List.of(Class.class),
            List.of());

    static Registrations of(Map<String, Object> conf) {
        SortedMap<String, @Nullable String> serializers = new TreeMap<>();
        Object setting = conf.get(Config.TOPOLOGY_KRYO_REGISTER);
        for (Object item : setting instanceof Collection<?> items
                ? items
                : Stream.ofNullable(setting).toList()) {
            if (item instanceof Map<?, ?> pairs) {
                pairs.forEach((type, serializer) ->
                        serializers.put(name(type), serializer == null ? null : name(serializer)));
            } else {
                serializers.put(name(item), null);
            }
        }
        return new Registrations(serializers);
    }

    void applyTo(Kryo kryo, Map<String, Object> conf, boolean skipMissing) {
        serializers.forEach((typeName, serializerName) -> {
            try {
                Class<?> type = Class.forName(typeName, false, kryo.getClassLoader());
                if (serializerName == null && kryo instanceof ValueKryo own) {
                    own.registerNamed(type);
                } else if (serializerName == null) {
                    kryo.register(type);
                } else {
                    kryo.register(
                            type,
                            construct(Class.forName(serializerName, true, kryo.getClassLoader()), kryo, type, conf));
                }
            } catch (ClassNotFoundException e) {
                if (!skipMissing) {
                    throw new ConfigException(
                            "The class " + e.getMessage() + ", named by " + Config.TOPOLOGY_KRYO_REGISTER
                                    + ", is not on the class path. Add it to the topology's jar, or set "
                                    + Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS + ": true",
                            e);
                }
                LOG.info("Skipping the Kryo registration of {}: {} is not on the class path", typeName, e.getMessage());
                // Another worker may have the class. Using up its id keeps all later ids the same in both.
                Refusal refusal =
                        new Refusal(typeName, "a worker lacks " + e.getMessage(), "Add that to the topology's jar");
                kryo.register(new Registration(Refusal.class, refusal, kryo.getNextRegistrationId()));
            }
        });
    }

    private static String name(@Nullable Object item) {
        if (item instanceof String name) {
            return name;
        }
        throw new ConfigException(
                "The setting " + Config.TOPOLOGY_KRYO_REGISTER + " must hold class names, not " + item);
    }

    private static Serializer<?> construct(Class<?> serializer, Kryo kryo, Class<?> type, Map<String, Object> conf) {
        String subject =
                "The serializer " + serializer.getName() + ", named by " + Config.TOPOLOGY_KRYO_REGISTER + ", ";
        if (!Serializer.class.isAssignableFrom(serializer)) {
            throw new ConfigException(subject + "must extend " + Serializer.class.getName());
        }
        Constructor<?> constructor = Arrays.stream(serializer.getConstructors())
                .filter(candidate -> preference(candidate) >= 0)
                .min(Comparator.comparingInt(Registrations::preference))
                .orElseThrow(
                        () -> new ConfigException(
                                subject
                                        + "needs a public constructor that takes nothing, (Kryo), (Class) or (Kryo, Class), the last three with or without a Map of settings"));
        Map<Class<?>, Object> arguments = Map.of(Kryo.class, kryo, Class.class, type, Map.class, conf);
        try {
            constructor.trySetAccessible();
            return (Serializer<?>) constructor.newInstance(Arrays.stream(constructor.getParameterTypes())
                    .map(arguments::get)
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new ConfigException(subject + "could not be made: " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    private static int preference(Constructor<?> constructor) {
        return CONSTRUCTORS.indexOf(List.of(constructor.getParameterTypes()));
    }
}
