package io.gale.check;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.apache.storm.serialization.SerializationRegister;

/** The contents of a topology's jars, as this Java would see them on a class path: the first of a name wins. */
final class Bundle {
    static final int MAX_ENTRY_BYTES = 16 << 20;
    private static final long MAX_BYTES = 2L << 30;
    private static final String CLASS = ".class";

    /** The files by which Flux and Gale learn of classes. */
    private static final Pattern WIRING =
            Pattern.compile(".*\\.ya?ml|META-INF/services/" + Pattern.quote(SerializationRegister.class.getName()));

    private static final int MAX_WIRING_BYTES = 1 << 20;

    private final ClassFileReader reader = new ClassFileReader();
    private final Map<String, ClassFile> classes = new LinkedHashMap<>();
    private final Map<String, String> unreadable = new TreeMap<>();
    private final Map<String, byte[]> wiring = new TreeMap<>();
    private long bytesRead;

    private Bundle() {}

    static Bundle read(List<Path> jars) throws IOException {
        Bundle bundle = new Bundle();
        for (Path path : jars) {
            try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, JarFile.runtimeVersion())) {
                for (JarEntry entry : jar.versionedStream().toList()) {
                    bundle.add(jar, entry);
                    if (bundle.bytesRead > MAX_BYTES) {
                        throw new IOException(path + " unpacks to over 2 GiB of classes, which is too much to check.");
                    }
                }
            }
        }
        return bundle;
    }

    Map<String, ClassFile> classes() {
        return classes;
    }

    /** Returns why, by the name of the class. */
    Map<String, String> unreadable() {
        return unreadable;
    }

    /** Returns the YAML files and the list of Kryo registrars, by path. */
    Map<String, byte[]> wiring() {
        return wiring;
    }

    private void add(JarFile jar, JarEntry entry) {
        String path = entry.getName();
        if (path.endsWith(CLASS) && !path.startsWith("META-INF/")) {
            addClass(path.substring(0, path.length() - CLASS.length()), jar, entry);
        } else if (WIRING.matcher(path).matches() && !wiring.containsKey(path)) {
            try {
                wiring.put(path, bytes(jar, entry, MAX_WIRING_BYTES));
            } catch (IOException notWiring) {
                // A YAML file of that size is data.
            }
        }
    }

    private void addClass(String name, JarFile jar, JarEntry entry) {
        if (classes.containsKey(name) || unreadable.containsKey(name)) {
            return;
        }
        try {
            ClassFile read = reader.whole(bytes(jar, entry, MAX_ENTRY_BYTES));
            // The JVM does not find a class that lies in another folder than its package's.
            if (read.name().equals(name)) {
                classes.put(read.name(), read);
            }
        } catch (IOException e) {
            unreadable.put(name, String.valueOf(e.getMessage()));
        }
    }

    /** The size that an entry states may be false, so the bytes are counted. */
    private byte[] bytes(JarFile jar, JarEntry entry, int limit) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(limit + 1);
            bytesRead += bytes.length;
            if (bytes.length > limit) {
                throw new IOException("It has over " + (limit >> 20) + " MiB");
            }
            return bytes;
        }
    }
}
