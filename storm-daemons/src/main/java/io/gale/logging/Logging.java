package io.gale.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.jul.LevelChangePropagator;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * What a process logs, and where to. Two system properties set it up: {@code gale.log.file} names a rolling file, and
 * {@code gale.log.console} is the least level that goes to standard error.
 */
public final class Logging {
    /**
     * Libraries that narrate every connection attempt. Gale says in its own words what matters of that. In a worker they
     * are heard, since a topology's own copies log under the same names.
     */
    private static final List<String> TALKATIVE_LIBRARIES = System.getProperty("gale.worker") != null
            ? List.of()
            : List.of("org.apache.zookeeper", "org.apache.curator");

    private static final String ROOT = Logger.ROOT_LOGGER_NAME;

    private Logging() {}

    static void configure(LoggerContext context) {
        context.getLogger(ROOT).setLevel(defaultLevel(ROOT));
        for (String library : TALKATIVE_LIBRARIES) {
            context.getLogger(library).setLevel(defaultLevel(library));
        }
        String file = System.getProperty("gale.log.file");
        if (file != null) {
            context.getLogger(ROOT).addAppender(Appenders.rollingFile(context, Path.of(file)));
        }
        String console = System.getProperty("gale.log.console");
        if (console != null) {
            context.getLogger(ROOT).addAppender(Appenders.console(context, Level.toLevel(console)));
        }
        bridgeJavaUtilLogging(context);
    }

    /** Also logs to a rolling file from now on. For a process that learns its log folder from its settings. */
    public static void logTo(Path file) {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.getLogger(ROOT).addAppender(Appenders.rollingFile(context, file));
        }
    }

    /** Turns each line written to {@code System.out} or {@code System.err} into an event of the logger STDIO. */
    public static void captureStandardStreams() {
        org.slf4j.Logger log = LoggerFactory.getLogger("STDIO");
        System.setOut(new PrintStream(new LineSplitter(log::info), false, UTF_8));
        System.setErr(new PrintStream(new LineSplitter(log::error), false, UTF_8));
    }

    /**
     * Sets the level of a logger and of those below it.
     *
     * @param logger a class or package, or {@code ROOT}
     * @param level a level's name, or null for the level that the process started with
     * @throws IllegalArgumentException if there is no such level
     */
    public static void setLevel(String logger, @Nullable String level) {
        Level next = level == null ? defaultLevel(logger) : parse(level);
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.getLogger(logger).setLevel(next);
        }
    }

    /** Returns whether {@link #setLevel} knows a level by this name. */
    public static boolean isLevel(String name) {
        return lookUp(name) != null;
    }

    private static Level parse(String name) {
        Level level = lookUp(name);
        if (level == null) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not a log level. Use TRACE, DEBUG, INFO, WARN, ERROR or OFF.");
        }
        return level;
    }

    /** Storm's clients send Log4j's names, and Logback has nothing above ERROR. */
    private static @Nullable Level lookUp(String name) {
        return name.equalsIgnoreCase("FATAL") ? Level.ERROR : Level.toLevel(name, null);
    }

    /** Null inherits the parent's level. */
    private static @Nullable Level defaultLevel(String logger) {
        if (logger.equalsIgnoreCase(ROOT)) {
            return Level.INFO;
        }
        return TALKATIVE_LIBRARIES.contains(logger) ? Level.ERROR : null;
    }

    private static void bridgeJavaUtilLogging(LoggerContext context) {
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        LevelChangePropagator levels = new LevelChangePropagator();
        levels.setContext(context);
        levels.start();
        context.addListener(levels);
    }
}
