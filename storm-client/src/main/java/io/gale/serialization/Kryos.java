package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.serialization.DefaultKryoFactory;
import org.apache.storm.serialization.IKryoDecorator;
import org.apache.storm.serialization.IKryoFactory;
import org.apache.storm.serialization.SerializableSerializer;
import org.apache.storm.serialization.SerializationRegister;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a topology's Kryos. The same settings give the same registration ids in every worker. */
public final class Kryos {
    private static final Logger LOG = LoggerFactory.getLogger(Kryos.class);

    private Kryos() {}

    /**
     * A configured Kryo, for one thread at a time, that loads classes with this thread's context class loader.
     *
     * @throws ConfigException if a class that the settings name cannot be used
     */
    public static Kryo create(Map<String, Object> conf) {
        Kryo kryo = configured(conf);
        if (kryo instanceof ValueKryo own) {
            own.finish(new Settings(conf).flag(Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, false));
        }
        return kryo;
    }

    /**
     * A Kryo for state, which is stored and must open in every later release. So it has only the registrations that the
     * topology asks for. It keeps shared and circular references, and tries Java serialization before it refuses.
     */
    public static Kryo forState(Map<String, Object> conf) {
        Kryo kryo = configured(conf);
        if (kryo.getReferenceResolver() == null) {
            kryo.setReferenceResolver(new RestorableReferences(kryo));
        }
        kryo.setReferences(true);
        if (kryo instanceof ValueKryo own) {
            own.allowJavaAsLastResort(true);
        } else {
            kryo.setRegistrationRequired(false); // Its author cannot know what Gale stores for tuples and windows.
        }
        kryo.register(ClosureSerializer.Closure.class, new SerializableSerializer());
        register(kryo, new Settings(conf).texts(Config.TOPOLOGY_STATE_KRYO_REGISTER), conf);
        return kryo;
    }

    /** Registers classes in the order of their names. */
    public static void register(Kryo kryo, List<String> classNames, Map<String, Object> conf) {
        boolean skipMissing = new Settings(conf).flag(Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS, false);
        Registrations.of(Map.of(Config.TOPOLOGY_KRYO_REGISTER, classNames)).applyTo(kryo, conf, skipMissing);
    }

    private static Kryo configured(Map<String, Object> conf) {
        Settings settings = new Settings(conf);
        boolean skipMissing = settings.flag(Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS, false);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        IKryoFactory factory = settings.optionalText(Config.TOPOLOGY_KRYO_FACTORY)
                .map(name -> Plugins.create(Config.TOPOLOGY_KRYO_FACTORY, name, IKryoFactory.class))
                .orElseGet(DefaultKryoFactory::new);

        Kryo kryo = factory.getKryo(conf);
        kryo.setClassLoader(loader);
        List.of(byte[].class, ArrayList.class, HashMap.class, HashSet.class, BigInteger.class, Values.class)
                .forEach(kryo::register);
        registerServices(kryo, loader);
        factory.preRegister(kryo, conf);
        Registrations.of(conf).applyTo(kryo, conf, skipMissing);
        factory.postRegister(kryo, conf);
        for (String name : decorators(conf)) {
            decorate(kryo, name, skipMissing);
        }
        factory.postDecorate(kryo, conf);
        return kryo;
    }

    /** Whether the topology has put a serializer of its own on a box, {@code String} or {@code byte[]}. */
    public static boolean isCustomized(Kryo kryo, Class<?> type) {
        Class<?> family = kryo.getSerializer(type).getClass().getEnclosingClass();
        return family != DefaultSerializers.class && family != DefaultArraySerializers.class;
    }

    /**
     * The registrations and decorators of a topology and all its components, as the two settings that workers are to
     * get. Where a class has two serializers, the topology's wins. No class is loaded.
     */
    public static Map<String, Object> poolRegistrations(
            Map<String, Object> topologyConf, Collection<Map<String, Object>> componentConfs) {
        Map<String, @Nullable String> serializers = new TreeMap<>();
        Set<String> decorators = new LinkedHashSet<>();
        Stream.concat(componentConfs.stream(), Stream.of(topologyConf)).forEach(conf -> {
            serializers.putAll(Registrations.of(conf).serializers());
            decorators.addAll(decorators(conf));
        });
        return Map.of(
                Config.TOPOLOGY_KRYO_REGISTER,
                serializers,
                Config.TOPOLOGY_KRYO_DECORATORS,
                new ArrayList<>(decorators));
    }

    private static List<String> decorators(Map<String, Object> conf) {
        return new Settings(conf).texts(Config.TOPOLOGY_KRYO_DECORATORS);
    }

    private static void registerServices(Kryo kryo, ClassLoader loader) {
        List<SerializationRegister> services = ServiceLoader.load(SerializationRegister.class, loader).stream()
                .sorted(Comparator.comparing(provider -> provider.type().getName())) // class paths may differ in order
                .map(ServiceLoader.Provider::get)
                .toList();
        for (SerializationRegister service : services) {
            try {
                service.register(kryo);
            } catch (Exception e) {
                throw new ConfigException(
                        "The Kryo registrations of " + service.getClass().getName() + " failed: " + e, e);
            }
        }
    }

    private static void decorate(Kryo kryo, String name, boolean skipMissing) {
        IKryoDecorator decorator;
        try {
            decorator = Plugins.create(Config.TOPOLOGY_KRYO_DECORATORS, name, IKryoDecorator.class);
        } catch (ConfigException e) {
            if (skipMissing && e.getCause() instanceof ClassNotFoundException) {
                LOG.info("Skipping the Kryo decorator {}, which is not on the class path", name);
                return;
            }
            throw e;
        }
        decorator.decorate(kryo);
    }
}
