package io.gale.examples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Topology jars for tests to submit. */
public final class Jars {
    /** The examples as users get them. */
    public static final Path EXAMPLES = TestCluster.HOME.resolve("examples/target/gale-examples.jar");

    private static final Path TARGET = TestCluster.HOME.resolve("examples/target");
    private static Path withTests;

    private Jars() {}

    /** Returns a jar of the examples and all test classes. A topology among them must not refer to JUnit. */
    public static synchronized Path withTests() {
        if (withTests == null) {
            withTests = pack(
                    TARGET.resolve("test-topologies-" + Ports.FORK + ".jar"),
                    TARGET.resolve("classes"),
                    TARGET.resolve("test-classes"));
        }
        return withTests;
    }

    /** Packs folders of classes and resources. */
    public static Path pack(Path jar, Path... folders) {
        try {
            Files.deleteIfExists(jar);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<String> args = new ArrayList<>(List.of("--create", "--no-compress", "--file", jar.toString()));
        for (Path folder : folders) {
            args.addAll(List.of("-C", folder.toString(), "."));
        }
        run("jar", args);
        return jar;
    }

    /** Runs a tool of the JDK, such as javac, and asserts that it succeeds. */
    public static void run(String tool, List<String> args) {
        int status =
                ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args.toArray(String[]::new));
        assertThat(status).as("%s %s", tool, args).isZero();
    }
}
