package org.apache.storm.topology;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Loads Apache Storm's published client in place of ours, and beside it second copies of the test classes in {@code
 * org.apache.storm}, so that the same test code can be run against both.
 */
public final class ApacheStormLoader extends URLClassLoader {
    public static final ApacheStormLoader INSTANCE = new ApacheStormLoader();

    private ApacheStormLoader() {
        super(new URL[0], ApacheStormLoader.class.getClassLoader());
        try (Stream<Path> jars = Files.list(Path.of("target", "storm-peer"))) {
            for (Path jar : jars.toList()) {
                addURL(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        addURL(ApacheStormLoader.class.getProtectionDomain().getCodeSource().getLocation());
    }

    /** Runs Apache Storm's copy of a scenario, whose result must be made of the JDK's types. */
    @SuppressWarnings("unchecked") // the copy is of the same class
    public static <T> T run(Class<? extends Callable<T>> scenario) throws Exception {
        Constructor<?> constructor = INSTANCE.loadClass(scenario.getName()).getDeclaredConstructor();
        constructor.setAccessible(true);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(INSTANCE);
        try {
            return ((Callable<T>) constructor.newInstance()).call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.apache.storm.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }
}
