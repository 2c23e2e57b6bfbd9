package io.gale.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.Folders;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathResourcesTest {
    @Test
    void mergesFoldersAndJarsAndTheFirstOfANameWins(@TempDir Path scratch) throws IOException {
        Path classes = scratch.resolve("my classes");
        Files.writeString(
                Files.createDirectories(classes.resolve("resources/lib")).resolve("both.py"), "mine");
        Path jar = scratch.resolve("a helper.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("resources/"));
            for (String name : List.of("resources/lib/both.py", "resources/deep/er/helper.py", "./Odd.class")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write("the jar's".getBytes(UTF_8));
            }
        }
        Path target = Files.createDirectory(scratch.resolve("target"));

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL(), jar.toUri().toURL()}, null)) {
            ClassPathResources.copy(loader, target);
            ClassPathResources.copy(loader, target);
        }

        assertThat(Folders.list(target)).containsExactlyInAnyOrder(target.resolve("lib"), target.resolve("deep"));
        assertThat(target.resolve("lib/both.py")).hasContent("mine");
        assertThat(target.resolve("deep/er/helper.py")).hasContent("the jar's");
    }
}
