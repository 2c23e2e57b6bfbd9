package io.gale.examples.wordcount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordsTest {
    @TempDir
    Path folder;

    @Test
    void oneWordIsSpelledOneWayHoweverItWasTyped() {
        assertThat(Words.of("Café CAFÉ cafe\u0301")).containsExactly("café", "café", "café");
        assertThat(Words.of("Don't, don’t: 'don't'")).containsExactly("don't", "don't", "don't");
    }

    @Test
    void findsWordsInAnyScript() {
        assertThat(Words.of("Ветер; ἄνεμος — हिन्दी, رياح。風 𝒜2"))
                .containsExactly("ветер", "ἄνεμος", "हिन्दी", "رياح", "風", "𝒜2");
    }

    @Test
    void readsFilesWithAByteOrderMarkAndAnyLineEnding() throws IOException {
        Path windows = Files.writeString(folder.resolve("windows"), "\uFEFFone\r\n\r\ntwo");
        Path empty = Files.createFile(folder.resolve("empty"));
        Path oldMac = Files.writeString(folder.resolve("mac"), "three\rfour\r");

        assertThat(lines(windows, empty, oldMac)).flatMap(Words::of).containsExactly("one", "two", "three", "four");
    }

    @Test
    void cutsALongLineBetweenWords() throws IOException {
        List<String> pieces = lines(Files.writeString(folder.resolve("long"), "l'été,".repeat(10_000)));

        assertThat(pieces).allMatch(piece -> piece.length() < Lines.PIECE_CHARS + 10);
        assertThat(pieces).flatMap(Words::of).hasSize(10_000).containsOnly("l'été");
    }

    @Test
    void refusesOtherEncodingsByName() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin"), "café", StandardCharsets.ISO_8859_1);
        Path wide = Files.writeString(folder.resolve("wide"), "cafe", StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> lines(latin)).hasMessageStartingWith(latin + " is not UTF-8 text");
        assertThatThrownBy(() -> lines(wide)).hasMessageStartingWith(wide + " is not UTF-8 text");
    }

    private static List<String> lines(Path... files) throws IOException {
        List<String> all = new ArrayList<>();
        try (Lines lines = new Lines(Arrays.stream(files).map(Path::toString).toList())) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                all.add(line);
            }
        }
        return all;
    }
}
