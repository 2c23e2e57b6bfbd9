package io.gale.examples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.Folders;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Builds a topology as a Storm user does: compiled against Apache Storm, and in one jar with its libraries. */
public final class UserBuild {
    private static final Path APACHE_STORM = TestCluster.HOME.resolve("examples/target/apache-storm");
    private static final Pattern NOT_BUNDLED =
            Pattern.compile("META-INF/[^/]*\\.(SF|RSA|DSA)|(.*/)?module-info\\.class");

    private final Path folder;
    private final Path classes;
    private final List<Path> libraries;
    private final List<String> sources = new ArrayList<>();

    /** Works in a folder of its own. */
    public UserBuild(Path folder, List<Path> libraries) throws IOException {
        this.folder = folder;
        this.libraries = libraries;
        classes = Files.createDirectories(folder.resolve("classes"));
    }

    /** Returns the jars of these artifacts, from the tests' class path. */
    public static List<Path> artifacts(String... names) {
        List<Path> classPath = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .toList();
        List<Path> jars = new ArrayList<>();
        for (String name : names) {
            List<Path> found = classPath.stream()
                    .filter(entry -> entry.getFileName().toString().matches(Pattern.quote(name) + "-\\d.*\\.jar"))
                    .toList();
            assertThat(found).as("the jars of %s", name).isNotEmpty();
            jars.addAll(found);
        }
        return jars;
    }

    /** Adds a class of the default package. */
    public UserBuild source(String className, String code) throws IOException {
        sources.add(Files.writeString(folder.resolve(className + ".java"), code).toString());
        return this;
    }

    /** Adds a file to the jar. */
    public UserBuild resource(String name, String text) throws IOException {
        Files.createDirectories(classes.resolve(name).getParent());
        Files.writeString(classes.resolve(name), text);
        return this;
    }

    /** Compiles, and returns the jar. Of two files with one name, it holds the first. */
    public Path jar() throws IOException {
        String classPath = Stream.of(Folders.list(APACHE_STORM), libraries, artifacts("slf4j-api", "metrics-core"))
                .flatMap(List::stream)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> javac = new ArrayList<>(List.of("--release", "17", "-proc:none", "-encoding", "UTF-8"));
        javac.addAll(List.of("-cp", classPath, "-d", classes.toString()));
        javac.addAll(sources);
        Jars.run("javac", javac);

        Path jar = folder.resolve("topology.jar");
        Set<String> names = new HashSet<>();
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            append(Jars.pack(folder.resolve("own.jar"), classes), out, names);
            for (Path library : libraries) {
                append(library, out, names);
            }
        }
        return jar;
    }

    private static void append(Path jar, ZipOutputStream out, Set<String> names) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!NOT_BUNDLED.matcher(entry.getName()).matches() && names.add(entry.getName())) {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    try (InputStream content = zip.getInputStream(entry)) {
                        content.transferTo(out);
                    }
                }
            }
        }
    }
}
