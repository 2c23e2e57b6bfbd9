package io.gale.cli.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogFolderTest {
    @ParameterizedTest
    @CsvSource({
        "nimbus.log, .",
        "workers-artifacts/orders-1-1/6700/worker.log.jvm, .",
        "gale/supervisor/lock, .",
        "nimbus.log.metrics, gale",
        "access-web-ui.log, gale",
        "workers-artifacts/orders-1-1/6700/worker.yaml, gale",
        "gale/nimbus.log, gale"
    })
    void galeStepsAsideOnlyWhereStormLogsOrOnceDid(String file, String expected, @TempDir Path logs)
            throws IOException {
        Files.createDirectories(logs.resolve(file).getParent());
        Files.createFile(logs.resolve(file));

        assertThat(LogFolder.within(logs, "workers-artifacts"))
                .isEqualTo(logs.resolve(expected).normalize());
    }
}
