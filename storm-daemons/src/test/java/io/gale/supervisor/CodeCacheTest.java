package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.BlobSource;
import io.gale.cluster.Folders;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.worker.WorkerLaunch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeCacheTest {
    @TempDir
    Path root;

    private final Map<String, byte[]> served = new HashMap<>();
    private final BlobSource source = new BlobSource() {
        @Override
        public ByteBuffer read(String sha256, long offset) {
            byte[] file = served.get(sha256);
            return ByteBuffer.wrap(file, (int) offset, (int) Math.min(100, file.length - offset));
        }

        @Override
        public List<BlobRecord> findBlobs(List<String> keys) {
            return List.of();
        }
    };

    @Test
    void unpacksOnlyResourcesAndMendsTornFilesAfterARestart() throws Exception {
        Submission submission = submission("resources/sub/split.py", "com/example/Main.class");
        Path folder = fetch(submission).folder();
        Path script = folder.resolve("resources/sub/split.py");
        assertThat(folder.resolve("com")).doesNotExist();

        Files.writeString(script, "torn");
        Files.write(
                folder.resolve("stormjar.jar"),
                new byte[(int) submission.jars().get(0).size()]);
        CodeCache.Code mended = fetch(submission);

        assertThat(script).hasContent("resources/sub/split.py");
        assertThat(submission.jars().get(0).isAt(mended.jars().get(0))).isTrue();
    }

    @Test
    void refusesAnEntryThatLeavesItsFolder() throws Exception {
        Submission submission = submission("resources/../../escaped");

        assertThatThrownBy(() -> fetch(submission)).hasMessageContaining("leads out of its folder");
        assertThat(root.resolve("escaped")).doesNotExist();
    }

    @Test
    void neverKeepsAFileThatArrivedDamaged() throws Exception {
        Submission submission = submission("a");
        served.get(submission.jars().get(0).sha256())[3] ^= 1;

        assertThatThrownBy(() -> fetch(submission)).hasMessageContaining("damaged");
        assertThat(Folders.list(Folders.list(root).get(0)))
                .extracting(file -> file.getFileName().toString())
                .containsExactlyInAnyOrder(WorkerLaunch.CONF_FILE, WorkerLaunch.TOPOLOGY_FILE);
    }

    private CodeCache.Code fetch(Submission submission) throws Exception {
        try (CodeCache cache = new CodeCache(root, source)) {
            return cache.fetch(submission).get();
        }
    }

    /** Each entry holds its own name. */
    private Submission submission(String... entries) throws IOException {
        ByteArrayOutputStream jar = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(jar)) {
            for (String entry : entries) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write(entry.getBytes(UTF_8));
            }
        }
        StoredFile small = serve("{}".getBytes(UTF_8));
        return new Submission("t-1-1", "t", "me", 0, Map.of(), small, small, List.of(serve(jar.toByteArray())));
    }

    private StoredFile serve(byte[] content) {
        StoredFile file = StoredFile.of(content);
        served.put(file.sha256(), content);
        return file;
    }
}
