package io.gale.boot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * The class loader behind which the engine and its libraries hide.
 *
 * <p>User code stays on the application class path, as in Storm, and may bundle any version of any library. This
 * loader takes the API's packages from there and nothing else: no other class, and no resource.
 */
public final class EngineLoader extends URLClassLoader {
    static final String ENGINE_DIR = "gale.engine.dir";

    private static final List<String> SHARED_PACKAGES = List.of(
            "org.apache.storm.",
            "io.gale.",
            "org.slf4j.",
            "com.esotericsoftware.",
            "org.objenesis.",
            "com.codahale.metrics.");

    static {
        registerAsParallelCapable();
    }

    private static final ClassLoader CURRENT = fromSystemProperties();

    private final ClassLoader api;

    EngineLoader(Path engineDir, ClassLoader api) {
        super("engine", jarsIn(engineDir), getPlatformClassLoader());
        this.api = api;
    }

    /** Returns the engine's loader, which is the API's own where nothing is hidden: in daemons and in tests. */
    public static ClassLoader get() {
        return CURRENT;
    }

    /**
     * Returns a new instance of the engine's implementation of a facade's service.
     *
     * @throws IllegalStateException if the engine is not on the class path
     */
    public static <S> S service(Class<S> service) {
        return ServiceLoader.load(service, CURRENT)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This needs Gale's engine (" + service.getSimpleName()
                        + "). Run the program with `storm jar` or `storm local`, or add io.gale:storm-daemons to its"
                        + " class path."));
    }

    /** The engine's jars come first, so that a topology that bundles Storm's server cannot replace a part of ours. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            return super.findClass(name);
        } catch (ClassNotFoundException notInTheEngine) {
            for (String shared : SHARED_PACKAGES) {
                if (name.startsWith(shared)) {
                    return api.loadClass(name);
                }
            }
            throw notInTheEngine;
        }
    }

    private static ClassLoader fromSystemProperties() {
        ClassLoader api = EngineLoader.class.getClassLoader();
        String engineDir = System.getProperty(ENGINE_DIR);
        return engineDir == null ? api : new EngineLoader(Path.of(engineDir), api);
    }

    private static URL[] jarsIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                jars.add(file.toUri().toURL());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the engine's jars in " + folder, e);
        }
        return jars.toArray(new URL[0]);
    }
}
