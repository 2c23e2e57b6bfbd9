package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these archives {@code a>b} is a symbolic link, {@code a=b} a hard one, and any other entry holds its own name. */
class ArchivesTest {
    @TempDir
    Path outside;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void unpacksATarWithItsLinksAndPrograms(boolean gzipped) throws IOException {
        Path folder =
                unpack(tar(gzipped, "./bin/run.sh lib/data.txt bin/data>../lib/data.txt lib64>lib same=lib/data.txt"));

        assertThat(folder.resolve("bin/run.sh")).isExecutable();
        assertThat(List.of("bin/data", "lib64/data.txt", "same"))
                .allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("lib/data.txt"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../escaped",
                "a/../../escaped",
                "OUTSIDE/escaped",
                "up>..",
                "up>OUTSIDE",
                "a/up>../..",
                "here>. up>here/../..",
                "in>sub in/escaped",
                "a/b/top>../.. a/b/top/up>..",
                "secret=../archive",
                "secret=OUTSIDE/archive"
            })
    void refusesWhatLeadsOutOfItsFolder(String entries) throws IOException {
        byte[] archive = tar(false, entries);

        assertThatThrownBy(() -> unpack(archive)).hasMessageContaining("Its entry");
        assertThat(outside.toFile().list()).containsOnly("archive", "folder");
    }

    @Test
    void aLinkCannotClimbOutThroughAnother() throws IOException {
        Path folder = unpack(tar(false, "here>. up>here/.."));

        assertThat(folder.resolve("up").toRealPath()).isEqualTo(folder.toRealPath());
    }

    @Test
    void unpacksAZipByTheSameRules() throws IOException {
        assertThat(unpack(zip("a/b.txt")).resolve("a/b.txt")).hasContent("a/b.txt");
        assertThatThrownBy(() -> unpack(zip("../escaped"))).hasMessageContaining("leads out of its folder");
    }

    @Test
    void aNameTooLongForItsHeaderIsReadFromItsOwnEntry() throws IOException {
        String name = "long/".repeat(100) + "data.txt";

        assertThat(unpack(tar(true, name)).resolve(name)).hasContent(name);
    }

    @Test
    void linksAndDirectoriesTakeOnlyTheHeapThatOtherArchivesLeave() throws IOException {
        byte[] links =
                tar(true, IntStream.range(0, 100).mapToObj(i -> i + ">target").collect(joining(" ")));
        try (HeapClaim others = new HeapClaim("")) {
            others.add(HeapClaim.SHARE_BYTES - 2_000);

            assertThatThrownBy(() -> unpack(links)).hasMessageStartingWith("Other archives");
            assertThatThrownBy(() -> unpack(zip("long/".repeat(500)))).hasMessageStartingWith("Other archives");
        }

        assertThat(unpack(links).resolve("99")).isSymbolicLink();
    }

    @Test
    void refusesAFileThatIsNoArchive() {
        assertThatThrownBy(() -> unpack("plain words".getBytes(UTF_8))).hasMessageContaining("leave out uncompress");
    }

    private Path unpack(byte[] archive) throws IOException {
        Path folder = Files.createDirectories(outside.resolve("folder"));
        Archives.unpack(Files.write(outside.resolve("archive"), archive), folder);
        return folder;
    }

    private byte[] tar(boolean gzipped, String entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(gzipped ? new GZIPOutputStream(bytes) : bytes)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (String text : entries.split(" ", -1)) {
                String[] parts = text.replace("OUTSIDE", outside.toString()).split("[>=]", -1);
                byte kind = text.contains(">")
                        ? TarConstants.LF_SYMLINK
                        : text.contains("=") ? TarConstants.LF_LINK : TarConstants.LF_NORMAL;
                byte[] content = parts.length == 1 ? text.getBytes(UTF_8) : new byte[0];
                TarArchiveEntry entry = new TarArchiveEntry(parts[0], kind, true);
                entry.setLinkName(parts.length == 1 ? "" : parts[1]);
                entry.setSize(content.length);
                entry.setMode(text.endsWith(".sh") ? 0755 : 0644);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String entry) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(entry.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
