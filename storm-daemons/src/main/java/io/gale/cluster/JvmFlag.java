package io.gale.cluster;

import io.gale.text.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One word of the JVM options in a setting.
 *
 * @param secret whether it must go in an argument file, since every user of a host can read a command line
 */
public record JvmFlag(String text, boolean secret) {
    /** Takes the words together, since one may be the value of the one before. */
    public static List<JvmFlag> allOf(List<String> words) {
        List<?> shown = Secrets.hideAmong(words);
        return IntStream.range(0, words.size())
                .mapToObj(i -> new JvmFlag(words.get(i), !words.get(i).equals(shown.get(i))))
                .toList();
    }

    /** Returns what to give the {@code java} command. A secret is written to this file, which must be a private one. */
    public String word(Path file) throws IOException {
        return secret ? "@" + Files.writeString(file, quoted() + "\n") : text;
    }

    /** Returns it as one line of a file that {@code java @FILE} reads. */
    public String quoted() {
        String escaped = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        return '"' + escaped + '"';
    }
}
