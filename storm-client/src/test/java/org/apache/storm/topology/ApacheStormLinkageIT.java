package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Code compiled against Apache Storm finds every member, bridges too, whose types Gale has. */
class ApacheStormLinkageIT {
    /** Storm's own machinery, which users do not call. Gale has these names to read the topologies that Storm built. */
    private static final Set<String> ONLY_DESERIALIZED = Set.of(
            "org.apache.storm.spout.CheckpointSpout",
            "org.apache.storm.spout.CheckPointState",
            "org.apache.storm.topology.CheckpointTupleForwarder",
            "org.apache.storm.topology.StatefulBoltExecutor",
            "org.apache.storm.topology.StatefulWindowedBoltExecutor",
            "org.apache.storm.topology.WindowedBoltExecutor");

    static Stream<String> classes() throws IOException {
        Path root = Path.of("target", "classes");
        try (Stream<Path> files = Files.walk(root)) {
            return files
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(
                            name -> name.matches(
                                    "org.apache.storm.(tuple|task|spout|topology|lambda|hooks|grouping|serialization|metric.api)\\..*\\.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(name -> !ONLY_DESERIALIZED.contains(name))
                    .filter(name -> !name.endsWith("package-info")
                            && Modifier.isPublic(ours(name).orElseThrow().getModifiers()))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("classes")
    void ourClassHasWhatTheirsHas(String name) throws Exception {
        Class<?> ours = ours(name).orElseThrow();
        Class<?> theirs = ApacheStormLoader.INSTANCE.loadClass(name);

        assertThat(members(ours)).containsAll(members(theirs));
        assertThat(ours.getModifiers()).isEqualTo(theirs.getModifiers());
        Stream<Class<?>> supertypes =
                Stream.concat(Stream.ofNullable(theirs.getSuperclass()), Stream.of(theirs.getInterfaces()));
        assertThat(supertypes
                        .flatMap(type -> ours(type.getName()).stream())
                        .filter(type -> !type.isAssignableFrom(ours)))
                .isEmpty();
    }

    private static List<String> members(Class<?> type) {
        List<String> members = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            describe(method, method.getReturnType(), method.getParameterTypes()).ifPresent(members::add);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            describe(constructor, void.class, constructor.getParameterTypes()).ifPresent(members::add);
        }
        for (Field field : type.getDeclaredFields()) {
            describe(field, field.getType()).ifPresent(members::add);
        }
        return members;
    }

    private static Optional<String> describe(Member member, Class<?> result, Class<?>... parameters) {
        boolean visible = Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers());
        boolean typesExist = Stream.concat(Stream.of(result), Stream.of(parameters))
                .allMatch(type -> type.isPrimitive() || ours(type.getName()).isPresent());
        String modifiers = Modifier.toString(member.getModifiers()
                & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT));
        // Object's own methods link whether or not a class overrides them.
        return visible && typesExist && !Set.of("equals", "hashCode").contains(member.getName())
                ? Optional.of(modifiers + " " + member.getName()
                        + MethodType.methodType(result, parameters).descriptorString())
                : Optional.empty();
    }

    private static Optional<Class<?>> ours(String name) {
        try {
            return Optional.of(Class.forName(name, false, ApacheStormLinkageIT.class.getClassLoader()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
