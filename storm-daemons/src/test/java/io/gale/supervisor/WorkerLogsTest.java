package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.LogRequest;
import io.gale.cluster.LogRequest.Kind;
import io.gale.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
            assertThat(logs.answer(request(id, Kind.READ, "worker.log", 0, null))
                            .problem())
                    .contains("not the id of a topology");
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

    @Test
    void servesOnlyLogsAndFollowsNoLink() throws IOException {
        Path secret = Files.writeString(
                Files.createDirectories(folder.resolve("private/6700")).resolve("worker.log"), "secret");
        Path own = logs.folderOf("t-1-1", 6700);
        Files.createSymbolicLink(own.resolve("worker.log.1"), secret);
        Files.writeString(own.resolve("worker.log.2"), "old");
        Files.writeString(own.resolve("heapdump"), "secret");
        Files.createSymbolicLink(folder.resolve("workers-artifacts/linked-1-1"), folder.resolve("private"));
        Files.createDirectories(folder.resolve("workers-artifacts/half-1-1"));
        Files.createSymbolicLink(logs.folderOf("half-1-1", 6700), secret.getParent());

        assertThat(logs.answer(request("t-1-1", Kind.LIST, null, 0, null)).files())
                .extracting(LogRequest.File::name)
                .containsExactly("worker.log", "worker.log.2");
        for (String name : List.of("worker.log.1", "heapdump", "../../../private/6700/worker.log", secret.toString())) {
            assertThat(logs.answer(request("t-1-1", Kind.READ, name, 0, null)).problem())
                    .contains("no such log");
        }
        assertThat(List.of(read("linked-1-1", 0), read("half-1-1", 0))).containsOnly("");
    }

    @Test
    void searchFindsEveryLineOnceNewestFirstWhereverBlocksEnd() throws IOException {
        Random random = new Random(7);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        List<Long> offsets = new ArrayList<>();
        while (log.size() < 3 * LogSearch.BLOCK_BYTES) {
            boolean hit = random.nextInt(5) == 0;
            if (hit) {
                offsets.add(0, (long) log.size());
            }
            String line =
                    "é".repeat(random.nextInt(900)) + (hit ? "ÄrGer (.*)" : "arger") + "x".repeat(random.nextInt(900));
            log.writeBytes((line + (random.nextBoolean() ? "\n" : "\r\n")).getBytes(UTF_8));
        }
        Files.write(logs.folderOf("t-1-1", 6700).resolve("worker.log"), log.toByteArray());

        List<LogRequest.Match> found = new ArrayList<>();
        for (long before = -1; before != 0; ) {
            LogRequest.Answer answer = logs.answer(request("t-1-1", Kind.SEARCH, null, before, "ärger (.*)"));
            found.addAll(answer.matches());
            before = answer.offset();
        }

        assertThat(found).extracting(LogRequest.Match::offset).isEqualTo(offsets);
        assertThat(found).allMatch(match -> match.line().contains("ÄrGer (.*)"));
    }

    private static LogRequest request(String id, Kind kind, String file, long offset, String text) {
        return new LogRequest("r", id, 6700, offset, 3, kind, file, text);
    }

    private static void age(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    private String read(String id, long offset) {
        return UTF_8.decode(
                        logs.answer(request(id, Kind.READ, null, offset, null)).data())
                .toString();
    }
}
