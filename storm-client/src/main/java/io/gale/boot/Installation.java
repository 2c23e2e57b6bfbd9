package io.gale.boot;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the running copy of Gale keeps its jars, settings and logs, as {@code bin/storm} told the JVM. */
public final class Installation {
    /** The release of Apache Storm whose API and wire formats Gale has. */
    public static final String STORM_VERSION = "2.8.3";

    private static final String DEFAULT_LOCAL_DIR = "storm-local";

    private final Path home;
    private final Path confDir;

    /** Null in a JVM that {@code bin/storm} did not start. Its children then share its flat class path. */
    private final @Nullable Path libDir;

    private Installation() {
        home = folder("storm.home", Path.of(""));
        confDir = folder("storm.conf.dir", home.resolve("conf"));
        String lib = System.getProperty("gale.lib.dir");
        libDir = lib == null ? null : Path.of(lib).toAbsolutePath();
    }

    /** Returns the installation that the system properties describe now. */
    public static Installation current() {
        return new Installation();
    }

    /** Returns Gale's version, which only its jars record. */
    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** Returns the folder that holds {@code bin}. */
    public Path home() {
        return home;
    }

    /** Returns the folder that holds {@code storm.yaml}. */
    public Path confDir() {
        return confDir;
    }

    /** Returns the folder of the daemons' logs and of {@code workers-artifacts}. */
    public Path logDir() {
        return logDir(Optional.empty());
    }

    /** Like {@link #logDir()}, unless only the setting {@code storm.log.dir} names the folder. */
    public Path logDir(Optional<String> setting) {
        return folder("storm.log.dir", setting.map(home::resolve).orElseGet(() -> DefaultFolders.of(home, "logs")));
    }

    /** Returns the folder that a value of the setting {@code storm.local.dir} stands for. */
    public Path localDir(String setting) {
        return setting.equals(DEFAULT_LOCAL_DIR) ? DefaultFolders.of(home, setting) : home.resolve(setting);
    }

    /** Returns what precedes a topology's jar on its class path. Entries may end in {@code *}. */
    public List<String> apiClassPath() {
        if (libDir == null) {
            return entries(System.getProperty("java.class.path"));
        }
        List<String> path = new ArrayList<>();
        path.add(jarsIn(libDir.resolve("api")));
        path.add(jarsIn(home.resolve("extlib")));
        path.addAll(entries(System.getenv("STORM_EXT_CLASSPATH")));
        path.add(confDir.toString());
        return path;
    }

    /** Returns the class path of the daemons. */
    public List<String> serverClassPath() {
        return entries(System.getProperty("java.class.path"));
    }

    /** Returns the flags that a JVM on {@link #apiClassPath()} needs to run the engine through {@link Launcher}. */
    public List<String> engineJvmOptions() {
        List<String> options = new ArrayList<>();
        options.add("-Dstorm.home=" + home);
        options.add("-Dstorm.conf.dir=" + confDir);
        options.add("-Dstorm.log.dir=" + logDir());
        // Java 17 would take the default charset from the locale, and under LANG=C turn accents into question marks.
        options.add("-Dfile.encoding=UTF-8");
        // Kryo and Netty use Unsafe and native memory, of which Java 24 and later warn.
        options.add("--enable-native-access=ALL-UNNAMED");
        options.add("-Dsun.misc.unsafe.memory.access=allow");
        if (libDir != null) {
            options.add("-D" + EngineLoader.ENGINE_DIR + "=" + libDir.resolve("engine"));
        }
        return options;
    }

    private static Path folder(String property, Path fallback) {
        String value = System.getProperty(property, "");
        return (value.isEmpty() ? fallback : Path.of(value)).toAbsolutePath();
    }

    private static String jarsIn(Path folder) {
        return folder + File.separator + "*";
    }

    private static List<String> entries(@Nullable String classPath) {
        return classPath == null
                ? List.of()
                : Arrays.stream(classPath.split(File.pathSeparator, -1))
                        .filter(entry -> !entry.isEmpty())
                        .toList();
    }
}
