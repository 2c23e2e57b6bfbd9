package io.gale.boot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TarballIT has the installation that cannot be written, which takes a user other than root. */
class DefaultFoldersTest {
    @TempDir
    Path home;

    @Test
    void anInstallationThatCanBeWrittenHoldsItsOwnFiles() {
        assertThat(DefaultFolders.of(home, "logs")).isEqualTo(home.resolve("logs"));
    }

    @Test
    void aUsersFilesAreNotLeftBehindWhenTheyTurnReadOnly() throws IOException {
        Path local = Files.createDirectory(home.resolve("storm-local"));
        Files.setPosixFilePermissions(local, PosixFilePermissions.fromString("r-x------"));

        assertThat(DefaultFolders.of(home, "storm-local")).isEqualTo(local);
    }
}
