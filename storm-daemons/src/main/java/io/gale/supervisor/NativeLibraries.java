package io.gale.supervisor;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a worker looks for native libraries.
 *
 * @param resources the folder that was unpacked from the topology's jar
 * @param inherited the {@link #VARIABLE} that the worker would have otherwise
 * @param ofHost the supervisor's setting {@link #PROPERTY}
 */
record NativeLibraries(Path resources, String inherited, String ofHost) {
    static final String PROPERTY = "java.library.path";

    /** The system's linker finds the libraries that a library needs by this. */
    static final String VARIABLE = "LD_LIBRARY_PATH";

    String forLinker() {
        String platform = System.getProperty("os.name").replace(' ', '_') + "-" + System.getProperty("os.arch");
        return join(resources.resolve(platform).toString(), resources.toString(), inherited, ofHost);
    }

    /** The flag replaces the JVM's own folders, where a system's packages put their libraries, so those are added. */
    String flag() {
        return "-D" + PROPERTY + "=" + join(forLinker(), System.getProperty(PROPERTY, ""));
    }

    /** An empty entry would stand for the working directory. */
    private static String join(String... paths) {
        return Stream.of(paths)
                .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
                .filter(folder -> !folder.isEmpty())
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }
}
