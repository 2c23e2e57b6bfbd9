package io.gale.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.testing.Shared;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.Testing;
import org.apache.storm.streams.operations.mappers.TupleValueMapper;
import org.apache.storm.streams.operations.mappers.TupleValueMappers;
import org.apache.storm.testing.AckFailMapTracker;
import org.apache.storm.testing.AckTracker;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.testing.FixedTupleSpout;
import org.apache.storm.testing.TestEventLogSpout;
import org.apache.storm.testing.TupleCaptureBolt;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Any serializable class of the client may be inside a stored topology or state. Java reads a field that was renamed as
 * null, without a word, so running the stored topologies would not show every such change.
 */
class SerialFormsTest {
    private static final Pattern NOT_WRITTEN_HERE = Pattern.compile(".*\\.(generated|shaded|thrift)\\..*|.*-info");

    /** The client's class files, by the names of their classes. */
    private static final Map<String, byte[]> CLIENT = new TreeMap<>();

    @BeforeAll
    static void readClient() throws Exception {
        Path source = Path.of(TopologyBuilder.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        if (Files.isDirectory(source)) {
            readClasses(source);
        } else {
            try (FileSystem jar = FileSystems.newFileSystem(source)) {
                readClasses(jar.getPath("/"));
            }
        }
    }

    @Test
    void everyClassKeepsItsNameVersionAndFields() throws Exception {
        for (String listing : Fixtures.texts("topologies", "serial-forms.txt", SerialFormsTest::listing)) {
            assertThat(listing.lines()).allSatisfy(line -> {
                List<String> stored = List.of(line.split(" ", -1));
                assertThat(CLIENT.containsKey(stored.get(0)))
                        .as("stored topologies may hold a %s", stored.get(0))
                        .isTrue();
                assertThat(formOf(load(stored.get(0)))).containsAll(stored);
            });
        }
    }

    @Test
    void noClassLeavesItsVersionToTheCompiler() {
        assertThat(serializable().filter(type -> !type.isRecord() && !type.isEnum()))
                .allSatisfy(type -> assertThat(type.getDeclaredFields())
                        .as(type.getName())
                        .extracting(Field::getName)
                        .contains("serialVersionUID"));
    }

    /** The compiler names a lambda after the code around it. These were released; new code uses named classes. */
    @Test
    void theSerializableLambdasAreThoseOfTheFixtureAndStillOpen() throws Exception {
        Map<String, Object> holders = Map.of(
                TupleValueMappers.class.getName(),
                        List.of(
                                TupleValueMappers.of(0, 1, 2),
                                TupleValueMappers.of(0, 1, 2, 3),
                                TupleValueMappers.of(0, 1, 2, 3, 4),
                                TupleValueMappers.of(0, 1, 2, 3, 4, 5),
                                TupleValueMappers.of(0, 1, 2, 3, 4, 5, 6),
                                TupleValueMappers.of(0, 1, 2, 3, 4, 5, 6, 7),
                                TupleValueMappers.of(0, 1, 2, 3, 4, 5, 6, 7, 8),
                                TupleValueMappers.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)),
                AckFailMapTracker.class.getName(), new AckFailMapTracker(),
                AckTracker.class.getName(), new AckTracker(),
                FeederSpout.class.getName(), new FeederSpout(List.of("n")),
                FixedTupleSpout.class.getName(), new FixedTupleSpout(List.of()),
                TestEventLogSpout.class.getName(), new TestEventLogSpout(1),
                TupleCaptureBolt.class.getName(), new TupleCaptureBolt());
        assertThat(CLIENT.keySet())
                .filteredOn(name -> new String(CLIENT.get(name), ISO_8859_1).contains("$deserializeLambda$"))
                .isSubsetOf(holders.keySet());

        Tuple digits = Testing.testTuple(new Values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
        for (byte[] stored : Fixtures.bytes("topologies", "lambdas.ser", () -> Utils.javaSerialize(holders))) {
            Map<?, ?> opened = Utils.javaDeserialize(stored, Map.class);
            assertThat(opened).hasSameSizeAs(holders);
            assertThat(opened.get(FeederSpout.class.getName()))
                    .extracting("queue", "opened")
                    .map(shared -> (Object) ((Shared<?>) shared).get().getClass())
                    .containsExactly(ConcurrentLinkedQueue.class, CountDownLatch.class);
            assertThat((List<?>) opened.get(TupleValueMappers.class.getName()))
                    .map(mapper -> ((TupleValueMapper<?>) mapper).apply(digits).toString())
                    .startsWith("(0,1,2)", "(0,1,2,3)")
                    .endsWith("(0,1,2,3,4,5,6,7,8,9)");
        }
    }

    private static String listing() {
        return serializable().map(type -> String.join(" ", formOf(type)) + "\n").collect(joining());
    }

    private static Stream<Class<?>> serializable() {
        return CLIENT.keySet().stream()
                .<Class<?>>map(SerialFormsTest::load)
                .filter(type -> Serializable.class.isAssignableFrom(type) && !type.isInterface())
                .filter(type -> !Throwable.class.isAssignableFrom(type) && !needsAnOuterThatIsNot(type))
                .filter(type -> type.isEnum() || !Enum.class.isAssignableFrom(type))
                .filter(type -> !type.isEnum() || isPartOfAForm(type));
    }

    private static boolean needsAnOuterThatIsNot(Class<?> serializable) {
        return serializable.isMemberClass()
                && !Modifier.isStatic(serializable.getModifiers())
                && !Serializable.class.isAssignableFrom(serializable.getEnclosingClass());
    }

    /** Every enum is serializable. Users may store those of the API, and the others count where a field holds one. */
    private static boolean isPartOfAForm(Class<?> constants) {
        return constants.getName().startsWith("org.apache.storm.")
                || CLIENT.keySet().stream()
                        .map(name -> ObjectStreamClass.lookup(load(name)))
                        .filter(form -> form != null)
                        .flatMap(form -> Arrays.stream(form.getFields()))
                        .anyMatch(field -> field.getType() == constants);
    }

    private static List<String> formOf(Class<?> type) {
        List<String> facts = new ArrayList<>(List.of(type.getName()));
        if (type.isEnum()) {
            Arrays.stream(type.getEnumConstants()).forEach(constant -> facts.add(((Enum<?>) constant).name()));
            return facts;
        }
        ObjectStreamClass form = ObjectStreamClass.lookup(type);
        facts.add(type.isRecord() ? "record" : "version=" + form.getSerialVersionUID());
        for (Class<?> base = type.getSuperclass();
                Serializable.class.isAssignableFrom(base);
                base = base.getSuperclass()) {
            facts.add("extends=" + base.getName());
        }
        Arrays.stream(form.getFields())
                .forEach(field ->
                        facts.add(field.getName() + ":" + field.getType().getTypeName()));
        return facts;
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, TopologyBuilder.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static void readClasses(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name = root.relativize(file)
                        .toString()
                        .replaceFirst("\\.class$", "")
                        .replace('/', '.');
                if (!NOT_WRITTEN_HERE.matcher(name).matches()) {
                    CLIENT.put(name, Files.readAllBytes(file));
                }
            }
        }
    }
}
