package io.gale.supervisor;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JarResourcesTest {
    /** An entry's record in the directory, a name of five digits, and its place in the reader's index. */
    private static final int HEAP_PER_ENTRY = 46 + 5 + 16;

    /** From the end of a file without a comment, back to the zip64 record's count and length of the directory. */
    private static final int COUNT_64 = 22 + 20 + 56 - 32;

    private static final int LENGTH_64 = COUNT_64 - 8;

    /** Too many for the plain end record. */
    private static final int MANY = 70_000;

    private static final byte[] ZIP_64 = jar(MANY, "");

    @TempDir
    Path folder;

    @Test
    void theDirectorysCostIsKnownBeforeItIsRead() throws IOException {
        assertThat(ZipDirectory.heapBytes(save(jar(100, "")))).isEqualTo(100 * HEAP_PER_ENTRY);
        assertThat(ZipDirectory.heapBytes(save(jar(100, "c".repeat(65_535))))).isEqualTo(100 * HEAP_PER_ENTRY);
        assertThat(ZipDirectory.heapBytes(save(ZIP_64))).isEqualTo(MANY * HEAP_PER_ENTRY);
        assertThatNoException().isThrownBy(() -> JarResources.unpack(save(ZIP_64), folder));
    }

    @Test
    void anEndRecordInTheCommentHidesNothing() throws IOException {
        byte[] jar = jar(100, "PK\5\6" + "\0".repeat(18));

        assertThat(ZipDirectory.heapBytes(save(jar))).isEqualTo(100 * HEAP_PER_ENTRY);
    }

    @ParameterizedTest
    @ValueSource(longs = {Integer.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, -1})
    void refusesADirectoryThatWouldFillTheHeap(long declared) throws IOException {
        for (int field : List.of(COUNT_64, LENGTH_64)) {
            ByteBuffer bytes = ByteBuffer.wrap(ZIP_64.clone()).order(ByteOrder.LITTLE_ENDIAN);
            Path jar = save(bytes.putLong(ZIP_64.length - field, declared).array());

            assertThatThrownBy(() -> JarResources.unpack(jar, folder))
                    .hasMessageContainingAll("too many entries", "supervisor.childopts");
        }
    }

    @Test
    void aJarWaitsForTheHeapThatAnotherArchiveHas() throws Exception {
        Path jar = save(jar(100, ""));
        FutureTask<Boolean> unpacked = new FutureTask<>(() -> {
            JarResources.unpack(jar, folder);
            return true;
        });
        try (HeapClaim other = new HeapClaim("")) {
            other.add(HeapClaim.SHARE_BYTES);
            Thread thread = Threads.start("unpacking", unpacked);

            await().until(() -> thread.getState() == Thread.State.WAITING);
        }
        assertThat(unpacked.get(1, TimeUnit.MINUTES)).isTrue();
    }

    private Path save(byte[] jar) throws IOException {
        return Files.write(folder.resolve("topology.jar"), jar);
    }

    private static byte[] jar(int entries, String comment) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setComment(comment);
            for (int i = 0; i < entries; i++) {
                ZipEntry entry = new ZipEntry(Integer.toString(10_000 + i));
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(0);
                entry.setCrc(0);
                zip.putNextEntry(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
