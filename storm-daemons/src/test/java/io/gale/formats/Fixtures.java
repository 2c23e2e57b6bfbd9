package io.gale.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What released versions of Gale stored, in a folder for each kind and format, such as {@code records-1}. Users have
 * data like this, so a file is never changed or removed. {@code -Dgale.fixtures.add=records-2} writes the files that
 * such a folder lacks.
 */
public final class Fixtures {
    private static final Path ROOT = Path.of("src/test/resources/formats");

    private Fixtures() {}

    /** Returns a file as each format of a kind has it, oldest first. The writer is called only to add one. */
    public static List<byte[]> bytes(String kind, String name, Callable<byte[]> writer) throws Exception {
        String adding = System.getProperty("gale.fixtures.add", "");
        for (String folder : adding.split(",", -1)) {
            Path file = ROOT.resolve(folder).resolve(name);
            if (folder.startsWith(kind + "-") && !Files.exists(file)) {
                Files.createDirectories(file.getParent());
                Files.write(file, writer.call(), CREATE_NEW);
            }
        }
        List<byte[]> found = new ArrayList<>();
        for (Path folder : Folders.list(ROOT).stream().sorted().toList()) {
            if (folder.getFileName().toString().startsWith(kind + "-") && Files.exists(folder.resolve(name))) {
                found.add(Files.readAllBytes(folder.resolve(name)));
            }
        }
        assertThat(found).as("the fixtures %s-*/%s", kind, name).isNotEmpty();
        return found;
    }

    /** The same, for text. */
    static List<String> texts(String kind, String name, Callable<String> writer) throws Exception {
        return bytes(kind, name, () -> writer.call().getBytes(UTF_8)).stream()
                .map(content -> new String(content, UTF_8))
                .toList();
    }
}
