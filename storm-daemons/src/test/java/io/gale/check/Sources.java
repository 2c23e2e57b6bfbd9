package io.gale.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java that a test gives as text, and packs jars. */
public final class Sources {
    private Sources() {}

    /** Compiles sources, given by the name of their class, against nothing else. Returns the files by path. */
    public static Map<String, byte[]> compile(Path folder, Map<String, String> sources) throws IOException {
        List<JavaFileObject> files = sources.entrySet().stream()
                .map(source -> file(source.getKey(), source.getValue()))
                .toList();
        String out = Files.createDirectories(folder).toString();
        List<String> options = List.of("--release", "17", "-proc:none", "-cp", out, "-d", out);
        StringWriter errors = new StringWriter();
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(errors, null, null, options, null, files)
                .call();
        assertThat(compiled).as("javac: %s", errors).isTrue();
        Map<String, byte[]> classes = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                classes.put(folder.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        return classes;
    }

    /** Returns those of the files whose paths start in one of these ways, in a new mutable map. */
    public static Map<String, byte[]> pick(Map<String, byte[]> files, String... starts) {
        Map<String, byte[]> picked = new TreeMap<>(files);
        picked.keySet().removeIf(path -> Stream.of(starts).noneMatch(path::startsWith));
        return picked;
    }

    /** Writes a new jar in the folder. */
    public static Path jar(Path folder, Map<String, byte[]> files) throws IOException {
        Path jar = Files.createTempFile(folder, "topology", ".jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar), UTF_8)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        return jar;
    }

    private static JavaFileObject file(String className, String body) {
        URI path = URI.create("text:///" + className.replace('.', '/') + ".java");
        return new SimpleJavaFileObject(path, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return "package " + className.substring(0, className.lastIndexOf('.')) + "; " + body;
            }
        };
    }
}
