package io.gale.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.util.FileSize;
import io.gale.cluster.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendersTest {
    private static final int FILE_BYTES = 10_000;

    @Test
    void aFloodLeavesTenFilesOfBoundedSizeWithTheLatestLinesAndTheFirstOnesMode(@TempDir Path logs) throws IOException {
        // A topology's name is in the path, and none of it is syntax.
        Path folder = logs.resolve("100%41 %d{x} %i (a) ${b}");
        LoggerContext context = new LoggerContext();
        context.setMDCAdapter(new LogbackMDCAdapter());
        Path log = folder.resolve("worker.log");
        Files.createDirectories(folder);
        Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-r-----");
        Files.setPosixFilePermissions(Files.createFile(log), mode);
        Logger logger = context.getLogger("flood");
        logger.addAppender(Appenders.rollingFile(context, log, new FileSize(FILE_BYTES)));

        for (int line = 1; line <= 10_000; line++) {
            logger.info("line {}", line);
        }
        context.stop();

        assertThat(Folders.list(folder))
                .hasSize(10)
                .allSatisfy(file -> assertThat(Files.size(file)).isLessThan(FILE_BYTES + 200))
                .allSatisfy(
                        file -> assertThat(Files.getPosixFilePermissions(file)).isEqualTo(mode));
        assertThat(log).content().endsWith("line 10000" + System.lineSeparator());
    }
}
