package io.gale.local;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.gale.supervisor.JarResources;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;

/**
 * Gives a topology that has no jar its {@code resources/}. In an IDE or a test, its scripts and their helper modules lie
 * in several folders and jars, which its build would merge. So they are merged here, and the first of a name wins.
 */
final class ClassPathResources {
    private ClassPathResources() {}

    /** Leaves the files that are there, since running workers may be using them. */
    static void copy(ClassLoader userClasses, Path target) throws IOException {
        try {
            // A loader finds a folder in a jar only if the jar has an entry for it, which not all have.
            String topologyJar = System.getProperty("storm.jar", "");
            if (Files.isRegularFile(Path.of(topologyJar))) {
                JarResources.unpackMissing(Path.of(topologyJar), target);
            }
            for (URL found : Collections.list(userClasses.getResources(WorkerLaunch.RESOURCES + "/"))) {
                if (found.getProtocol().equals("file")) {
                    copyTree(Path.of(found.toURI()), target);
                } else if (found.openConnection() instanceof JarURLConnection inJar
                        && inJar.getJarFileURL().getProtocol().equals("file")) {
                    JarResources.unpackMissing(Path.of(inJar.getJarFileURL().toURI()), target);
                }
            }
        } catch (URISyntaxException | InvalidPathException e) {
            throw new IOException("The resources on the class path cannot be read: " + e.getMessage(), e);
        }
    }

    private static void copyTree(Path source, Path target) throws IOException {
        if (!Files.isDirectory(source)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(source, FOLLOW_LINKS)) {
            for (Path file : tree.toList()) {
                Path copy = target.resolve(source.relativize(file));
                if (!Files.exists(copy, NOFOLLOW_LINKS)) {
                    Files.copy(file, copy); // Of a folder, this makes an empty one.
                }
            }
        }
    }
}
