package org.apache.storm;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.config.SettingsYaml;
import io.gale.topology.Sketch;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TBase;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TEnum;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

/** Compares Gale's client with Apache Storm's published one, which the build fetches and a loader keeps apart. */
class StormPeerIT {
    private static URLClassLoader storm;

    @BeforeAll
    static void loadStorm() throws IOException {
        URL[] jars = {
            Path.of("target/storm-peer/storm-client.jar").toUri().toURL(),
            Path.of("target/storm-peer/storm-shaded-deps.jar").toUri().toURL(),
            jarOf(Logger.class),
            jarOf(Kryo.class)
        };
        storm = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
    }

    @AfterAll
    static void unloadStorm() throws IOException {
        storm.close();
    }

    @Test
    void stormReadsOurTopologyAndWeReadItsCopy() throws Exception {
        StormTopology ours = new Sketch()
                .spout("wörds")
                .hint(3)
                .conf(Map.of("a", 1))
                .bolt("count")
                .input("wörds", "default", "word")
                .build();
        ours.add_to_dependency_jars("dep-1.jar");
        Class<?> struct = theirs(TBase.class);
        Object theirTopology = create(StormTopology.class);

        theirs(TDeserializer.class)
                .getMethod("deserialize", struct, byte[].class)
                .invoke(create(TDeserializer.class), theirTopology, new TSerializer().serialize(ours));
        Object bytes = theirs(TSerializer.class)
                .getMethod("serialize", struct)
                .invoke(create(TSerializer.class), theirTopology);
        StormTopology back = new StormTopology();
        new TDeserializer().deserialize(back, (byte[]) bytes);

        assertThat(back).isEqualTo(ours);
    }

    @Test
    void everyThriftTypeAndCallHasStormsIdsTypesAndRequiredness() throws Exception {
        int compared = 0;
        for (Class<?> ours : generatedClasses()) {
            if (TBase.class.isAssignableFrom(ours)) {
                List<String> expected = wireFields(theirs(ours));
                assertThat(wireFields(ours)).as(ours.getName()).isEqualTo(expected);
                compared++;
            } else if (TEnum.class.isAssignableFrom(ours)) {
                assertThat(enumValues(ours)).isEqualTo(enumValues(theirs(ours)));
            }
        }
        assertThat(compared).isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Config",
                "Constants",
                "ISubmitterHook",
                "StormSubmitter",
                "StormSubmitter$ProgressListener",
                "policy.IWaitStrategy",
                "policy.IWaitStrategy$WaitSituation",
                "policy.WaitStrategyPark",
                "policy.WaitStrategyProgressive",
                "utils.BatchHelper",
                "utils.MutableInt",
                "utils.MutableLong",
                "utils.MutableObject",
                "utils.NimbusClient",
                "utils.NimbusClient$Builder",
                "utils.NimbusClient$LocalOverride",
                "utils.NimbusClient$WithNimbus",
                "utils.NimbusLeaderNotFoundException",
                "utils.ObjectReader",
                "utils.RotatingMap",
                "utils.RotatingMap$ExpiredCallback",
                "utils.Time",
                "utils.Time$SimulatedTime",
                "utils.TimeCacheMap",
                "utils.TimeCacheMap$ExpiredCallback",
                "utils.TupleUtils"
            })
    void codeCompiledAgainstStormsClassLinksToOurs(String name) throws Exception {
        Class<?> ours = Class.forName("org.apache.storm." + name);

        assertThat(publicMembers(ours)).containsAll(publicMembers(theirs(ours)));
    }

    @Test
    void whatWeHaveOfUtilsHasStormsSignatures() throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(storm); // where Storm's Utils looks for its defaults
        try {
            assertThat(publicMembers(Utils.class)).isSubsetOf(publicMembers(theirs(Utils.class)));
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void configsHelpersWriteWhatStormsDo() throws Exception {
        assertThat(configured(Config.class)).isEqualTo(configured(theirs(Config.class)));
        assertThat(ObjectStreamClass.lookup(Config.class).getSerialVersionUID())
                .isEqualTo(ObjectStreamClass.lookup(theirs(Config.class)).getSerialVersionUID());
    }

    @Test
    void topologiesSeeStormsDefaultsWithTheSameTypes() throws Exception {
        Object yaml = storm.loadClass("org.apache.storm.shade.org.yaml.snakeyaml.Yaml")
                .getConstructor()
                .newInstance();
        Map<?, ?> theirs = (Map<?, ?>) yaml.getClass()
                .getMethod("load", InputStream.class)
                .invoke(yaml, storm.getResourceAsStream("defaults.yaml"));
        Map<Object, Object> expected = new HashMap<>(theirs);
        Map<String, Object> ours = ConfigFiles.defaults();
        expected.keySet()
                .removeIf(key -> !ours.containsKey(key) && !key.toString().startsWith("topology."));
        expected.keySet().removeAll(List.of("topology.spout.wait.strategy", "topology.worker.receiver.thread.count"));
        expected.putAll(Map.of("worker.childopts", "-Xmx%HEAP-MEM%m", "ui.host", "127.0.0.1"));
        expected.put("storm.zookeeper.ssl.hostnameVerification", true);

        assertThat(new HashMap<Object, Object>(ours)).containsAllEntriesOf(expected);
    }

    @Test
    void everySettingOfStormsIsKnownAndItsDefaultsAreAccepted() throws Exception {
        Map<String, Object> defaults = SettingsYaml.parse(storm.getResourceAsStream("defaults.yaml"), "defaults.yaml");
        List<String> keys = new ArrayList<>(defaults.keySet());
        for (Field constant : theirs(Config.class).getFields()) {
            if (constant.get(null) instanceof String key && key.contains(".")) {
                keys.add(key);
            }
        }

        assertThat(keys).hasSizeGreaterThan(500).allMatch(ConfigRules::knows);
        assertThat(ConfigRules.problems(defaults)).isEmpty();
        assertThat(ConfigRules.ignoredKeys(defaults)).containsExactly("worker.metrics");
    }

    private static Object configured(Class<?> config) throws Exception {
        Object conf = config.getConstructor().newInstance();
        config.getMethod("registerSerialization", Class.class).invoke(conf, String.class);
        config.getMethod("registerSerialization", Class.class, Class.class).invoke(conf, Long.class, Object.class);
        config.getMethod("registerDecorator", Class.class).invoke(conf, Object.class);
        config.getMethod("setKryoFactory", Class.class).invoke(conf, Object.class);
        config.getMethod("registerEventLogger", Class.class).invoke(conf, Object.class);
        config.getMethod("registerMetricsConsumer", Class.class, long.class).invoke(conf, Object.class, 2);
        config.getMethod("setTopologyComponentWorkerConstraints", String.class, String.class)
                .invoke(conf, "a", "b");
        for (Method setter : config.getDeclaredMethods()) {
            if (setter.getName().startsWith("set") && setter.getParameterCount() == 1) {
                Class<?> type = setter.getParameterTypes()[0];
                if (type.isPrimitive() || type == Number.class || type == String.class) {
                    String name = setter.getName();
                    setter.invoke(conf, type == boolean.class ? true : type == String.class ? name : name.hashCode());
                }
            }
        }
        return conf;
    }

    private static List<String> publicMembers(Class<?> type) throws IllegalAccessException {
        List<String> members = new ArrayList<>();
        for (Field field : type.getFields()) {
            boolean text = Modifier.isStatic(field.getModifiers()) && field.get(null) instanceof String;
            members.add(field + (text ? " = " + field.get(null) : ""));
        }
        for (Constructor<?> constructor : type.getConstructors()) {
            members.add("new" + MethodType.methodType(void.class, constructor.getParameterTypes()));
        }
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())) {
                members.add((Modifier.isStatic(method.getModifiers()) ? "static " : "")
                        + method.getName()
                        + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                .descriptorString());
            }
        }
        return members;
    }

    private static List<String> wireFields(Class<?> struct) throws ReflectiveOperationException {
        List<String> fields = new ArrayList<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) struct.getField("metaDataMap").get(null)).entrySet()) {
            Object id = entry.getKey().getClass().getMethod("getThriftFieldId").invoke(entry.getKey());
            Object field = entry.getValue();
            fields.add(id + " " + read(field, "fieldName") + " " + read(field, "requirementType") + " "
                    + wireType(read(field, "valueMetaData")));
        }
        return fields;
    }

    private static String wireType(Object type) throws ReflectiveOperationException {
        return switch (type.getClass().getSimpleName()) {
            case "MapMetaData" ->
                "map<" + wireType(read(type, "keyMetaData")) + "," + wireType(read(type, "valueMetaData")) + ">";
            case "ListMetaData", "SetMetaData" -> read(type, "type") + "<" + wireType(read(type, "elemMetaData")) + ">";
            default -> read(type, "type").toString();
        };
    }

    private static List<String> enumValues(Class<?> type) throws ReflectiveOperationException {
        List<String> values = new ArrayList<>();
        for (Object constant : type.getEnumConstants()) {
            values.add(constant + "=" + type.getMethod("getValue").invoke(constant));
        }
        return values;
    }

    private static List<Class<?>> generatedClasses() throws Exception {
        List<Class<?>> classes = new ArrayList<>();
        try (JarFile jar =
                new JarFile(Path.of(jarOf(StormTopology.class).toURI()).toFile())) {
            for (String entry : jar.stream().map(JarEntry::getName).toList()) {
                if (entry.startsWith("org/apache/storm/generated/") && entry.endsWith(".class")) {
                    classes.add(Class.forName(entry.replace(".class", "").replace('/', '.')));
                }
            }
        }
        return classes;
    }

    private static Object read(Object object, String field) throws ReflectiveOperationException {
        return object.getClass().getField(field).get(object);
    }

    private static Object create(Class<?> ours) throws ReflectiveOperationException {
        return theirs(ours).getConstructor().newInstance();
    }

    private static Class<?> theirs(Class<?> ours) throws ClassNotFoundException {
        return storm.loadClass(ours.getName());
    }

    private static URL jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
