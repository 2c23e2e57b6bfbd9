package io.gale.logging;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.rolling.RollingPolicy;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.helper.CompressionMode;
import io.gale.security.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Rolls a log over to NAME.1, that to NAME.2, and so on. Logback's own policy reads the path as a pattern, with no way
 * to escape the per cent signs and brackets that a topology's name may have.
 */
final class NumberedRolling implements RollingPolicy {
    private final Path file;
    private final int olderFiles;
    private volatile boolean started;

    NumberedRolling(Path file, int olderFiles) {
        this.file = file;
        this.olderFiles = olderFiles;
    }

    @Override
    public void rollover() {
        try {
            for (int age = olderFiles - 1; age >= 0; age--) {
                if (Files.exists(ofAge(age))) {
                    Files.move(ofAge(age), ofAge(age + 1), REPLACE_EXISTING);
                }
            }
            if (Files.exists(ofAge(1))) {
                // Logback would leave the new file's mode to the umask.
                Files.setPosixFilePermissions(PrivateFiles.touch(file), Files.getPosixFilePermissions(ofAge(1)));
            }
        } catch (IOException e) {
            throw new RolloverFailure("Cannot roll over " + file, e);
        }
    }

    @Override
    public String getActiveFileName() {
        return file.toString();
    }

    @Override
    public CompressionMode getCompressionMode() {
        return CompressionMode.NONE;
    }

    /** It knows its file already. */
    @Override
    public void setParent(FileAppender<?> appender) {}

    @Override
    public void start() {
        started = true;
    }

    @Override
    public void stop() {
        started = false;
    }

    @Override
    public boolean isStarted() {
        return started;
    }

    private Path ofAge(int age) {
        return age == 0 ? file : Path.of(file + "." + age);
    }
}
