package io.gale.examples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The code in the pages of docs/, for tests that run it as it is printed. */
public final class Manual {
    private Manual() {}

    /** Returns a page's first fenced block in a language. */
    public static String code(String page, String language) throws IOException {
        return blocks(page, language).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError(page + " has no block of " + language));
    }

    /** Returns all of a page's fenced blocks in a language. */
    public static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\\R(.*?)^```")
                .matcher(Files.readString(TestCluster.HOME.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
