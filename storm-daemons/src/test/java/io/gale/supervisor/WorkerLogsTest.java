package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.LogRequest;
import io.gale.config.Settings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerLogsTest {
    @TempDir
    Path folder;

    private WorkerLogs logs;

    @BeforeEach
    void writeLog() throws IOException {
        logs = new WorkerLogs(new Settings(Map.of("storm.log.dir", folder.toString())));
        Files.writeString(Files.createDirectories(logs.folderOf("t-1-1", 6700)).resolve("worker.log"), "0123456789");
    }

    @Test
    void readsFromEitherEndAndStartsAgainAfterARollOver() {
        assertThat(List.of(
                        read("t-1-1", 2), read("t-1-1", -2), read("t-1-1", 10), read("t-1-1", 11), read("new-1-1", 0)))
                .containsExactly("234", "89", "", "012", "");
    }

    @Test
    void takesNoPathForAnId() {
        for (String id : List.of("../workers-artifacts/t-1-1", "..", folder + "/workers-artifacts/t-1-1", "")) {
            assertThat(logs.read(new LogRequest("r", id, 6700, 0, 3)).problem()).contains("not the id of a topology");
        }
    }

    @Test
    void removesOnlyItsOwnOldLogsOfTopologiesThatAreGone() throws IOException {
        for (String id : List.of("gone-1-1", "running-1-1")) {
            age(Files.createFile(Files.createDirectories(logs.folderOf(id, 1)).resolve(WorkerLogs.JVM_OUTPUT)));
        }
        Files.createFile(Files.createDirectories(logs.folderOf("recent-1-1", 1)).resolve(WorkerLogs.JVM_OUTPUT));
        age(logs.folderOf("t-1-1", 6700).resolve("worker.log"));

        logs.sweep(Set.of("running-1-1"));

        assertThat(folder.resolve("workers-artifacts").toFile().list())
                .containsExactlyInAnyOrder("running-1-1", "recent-1-1", "t-1-1");
    }

    @Test
    void emptiesAJvmOutputThatHasGrownTooLong() throws IOException {
        Path output = logs.folderOf("t-1-1", 6700).resolve(WorkerLogs.JVM_OUTPUT);
        try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "rw")) {
            file.setLength(WorkerLogs.JVM_OUTPUT_BYTES);
            logs.trim("t-1-1", 6700);
            assertThat(output).hasSize(WorkerLogs.JVM_OUTPUT_BYTES);

            file.setLength(WorkerLogs.JVM_OUTPUT_BYTES + 1);
            logs.trim("t-1-1", 6700);
            assertThat(output).content().hasLineCount(1).contains("too long");
        }
    }

    private static void age(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    private String read(String id, long offset) {
        return UTF_8.decode(logs.read(new LogRequest("r", id, 6700, offset, 3)).data())
                .toString();
    }
}
