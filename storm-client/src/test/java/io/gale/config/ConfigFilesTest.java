package io.gale.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(RestoreSystemProperties.class)
class ConfigFilesTest {
    @TempDir
    Path folder;

    private Path stormYaml;

    @BeforeEach
    void useTheFolder() {
        stormYaml = folder.resolve("storm.yaml");
        System.setProperty("storm.conf.dir", folder.toString());
    }

    @Test
    void optionsBeatTheFileWhichBeatsTheDefaults() throws IOException {
        Files.writeString(stormYaml, "topology.workers: 2\nnimbus.seeds: [a]\n");
        System.setProperty("storm.options", URLEncoder.encode("nimbus.seeds=[b,c]", UTF_8) + ",my.opts%3D-Da%3Db+-Dc");

        assertThat(ConfigFiles.load())
                .containsEntry("topology.message.timeout.secs", 30)
                .containsEntry("topology.workers", 2)
                .containsEntry("nimbus.seeds", List.of("b", "c"))
                .containsEntry("my.opts", "-Da=b -Dc");
    }

    @Test
    void aNamedFileIsReadInsteadAndMustExist() throws IOException {
        Files.writeString(stormYaml, "my.key: standard");
        Path other = folder.resolve("other file.yaml");
        System.setProperty("storm.conf.file", other.toString());
        assertRefused("There is no settings file " + other);

        Files.writeString(other, "my.other: 1");
        assertThat(ConfigFiles.load()).containsEntry("my.other", 1).doesNotContainKey("my.key");
    }

    @Test
    void filesWorkAsEditorsSaveThem() throws IOException {
        String text = "# Größe\r\nmy.city: Zürich\r\nmy.long: 1099511627776\r\n";
        for (byte[] saved : List.of(text.getBytes(UTF_8), ("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
            assertThat(ConfigFiles.read(Files.write(stormYaml, saved)))
                    .isEqualTo(Map.of("my.city", "Zürich", "my.long", 1L << 40));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "# nothing yet\r\n", "---\n"})
    void aFileWithNoSettingsLeavesTheDefaults(String text) throws IOException {
        Files.writeString(stormYaml, text);

        assertThat(ConfigFiles.load()).isEqualTo(ConfigFiles.defaults());
    }

    @Test
    void aBrokenFileIsNamedWithTheLine() throws IOException {
        Files.writeString(stormYaml, "a: 1\nb: 2\n\tc: 3\n");
        assertRefused(stormYaml + ", line 3: ");

        Files.writeString(stormYaml, "a: 1\nb: \"open\nc: 3\n");
        assertRefused("from line 2");

        for (String uneven : List.of(" a: 1\nb: 2\n", "a: \"1\"\n b: 2\n")) {
            Files.writeString(stormYaml, uneven);
            assertRefused("Indent every setting");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topology.workers:2",
                "- a",
                "a: !!java.io.File [x]",
                "a: !!int x",
                "a: !!map x",
                "a: \0",
                "a: &a [*a]"
            })
    void anythingButPlainSettingsIsRefusedWithTheFilesName(String text) throws IOException {
        Files.writeString(stormYaml, text);

        assertRefused(stormYaml.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"*hunter2", "!hunter2", "!!hunter2", "!hunter2!x", "!!int hunter2", "\"hunter2", "hunter2: x"})
    void aPasswordThatBreaksTheFileIsNotRepeated(String password) throws IOException {
        Files.writeString(stormYaml, "my.password: " + password + "\n");

        assertThatThrownBy(ConfigFiles::load)
                .isInstanceOf(ConfigException.class)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void anotherEncodingIsRefusedAndNotGuessed() throws IOException {
        Files.writeString(stormYaml, "my.city: Zürich\n", ISO_8859_1);

        assertRefused("save it as UTF-8");
    }

    @Test
    void aFolderIsNotAFile() throws IOException {
        Files.createDirectory(stormYaml);

        assertRefused("Cannot read the settings file " + stormYaml);
    }

    @Test
    void aFileThatIsOutOfReachIsNotTakenForNone() throws IOException {
        Files.createSymbolicLink(stormYaml, folder.resolve("unmounted/storm.yaml"));

        assertRefused("Cannot read the settings file " + stormYaml);
    }

    @Test
    void aWrongValueOrOptionIsNamed() {
        System.setProperty("storm.options", "topology.workers=two");
        assertRefused("topology.workers must be a whole number from 1 to 2147483647, not \"two\"");

        System.setProperty("storm.options", "topology.workers");
        assertRefused("-c takes key=value");
    }

    @Test
    void changingTheDefaultsDoesNotChangeThemForOthers() {
        ((List<?>) ConfigFiles.defaults().get("nimbus.seeds")).clear();

        assertThat(ConfigFiles.defaults()).containsEntry("nimbus.seeds", List.of("localhost"));
    }

    private static void assertRefused(String words) {
        assertThatThrownBy(ConfigFiles::load)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("\n");
    }
}
