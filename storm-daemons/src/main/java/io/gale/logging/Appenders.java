package io.gale.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.filter.ThresholdFilter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;

/** The two places that log events go to. */
final class Appenders {
    /** Storm's layout, which log shippers already parse. */
    private static final String FILE_PATTERN = "%d{yyyy-MM-dd HH:mm:ss.SSS} %logger{1} %thread [%level] %msg%n";

    private static final String CONSOLE_PATTERN = "%d{HH:mm:ss.SSS} %-5level %logger{0}: %msg%n";
    private static final FileSize FILE_SIZE = new FileSize(100 * FileSize.MB_COEFFICIENT);
    private static final int OLDER_FILES = 9;

    private Appenders() {}

    static Appender<ILoggingEvent> rollingFile(LoggerContext context, Path file) {
        return rollingFile(context, file, FILE_SIZE);
    }

    static Appender<ILoggingEvent> rollingFile(LoggerContext context, Path file, FileSize fileSize) {
        RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
        appender.setContext(context);
        appender.setName(file.toString());
        appender.setFile(file.toString());
        appender.setEncoder(encoder(context, FILE_PATTERN));

        NumberedRolling rolling = new NumberedRolling(file, OLDER_FILES);
        rolling.start();
        appender.setRollingPolicy(rolling);

        SizeBasedTriggeringPolicy<ILoggingEvent> trigger = new SizeBasedTriggeringPolicy<>();
        trigger.setContext(context);
        trigger.setMaxFileSize(fileSize);
        // Logback would look once a minute, in which a flood writes gigabytes.
        trigger.setCheckIncrement(new Duration(0));
        trigger.start();
        appender.setTriggeringPolicy(trigger);

        appender.start();
        return appender;
    }

    static Appender<ILoggingEvent> console(LoggerContext context, Level least) {
        ThresholdFilter threshold = new ThresholdFilter();
        threshold.setLevel(least.toString());
        threshold.start();

        OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
        appender.setContext(context);
        appender.setName("console");
        appender.setEncoder(encoder(context, CONSOLE_PATTERN));
        // Not System.err, which may itself be captured into the log.
        appender.setOutputStream(new FileOutputStream(FileDescriptor.err));
        appender.addFilter(threshold);
        appender.start();
        return appender;
    }

    private static PatternLayoutEncoder encoder(LoggerContext context, String pattern) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(context);
        encoder.setPattern(pattern);
        encoder.setCharset(UTF_8);
        encoder.start();
        return encoder;
    }
}
