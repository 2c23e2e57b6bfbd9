package io.gale.examples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages of docs/, for tests that run or check them as they are printed. */
public final class Manual {
    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\\R(.*?)^ *```");

    private Manual() {}

    /** A piece of a page. It prints as its place, in the form that editors open. */
    public record Excerpt(Path file, int line, String text) {
        @Override
        public String toString() {
            return TestCluster.HOME.relativize(file) + ":" + line;
        }
    }

    /** A Markdown file. */
    public record Page(Path file, String text) {
        public static Page read(Path file) throws IOException {
            return new Page(file, Files.readString(file));
        }

        /** The fenced blocks in any of these languages. */
        public List<Excerpt> blocks(String... languages) {
            return FENCED.matcher(text)
                    .results()
                    .filter(block -> List.of(languages).contains(block.group(1)))
                    .map(block -> excerpt(text, block, 2))
                    .toList();
        }

        /** The first group of each match outside the fenced blocks. */
        public List<Excerpt> inProse(Pattern pattern) {
            String prose =
                    FENCED.matcher(text).replaceAll(block -> block.group().replaceAll(".+", ""));
            return pattern.matcher(prose)
                    .results()
                    .map(match -> excerpt(prose, match, 1))
                    .toList();
        }

        private Excerpt excerpt(String source, MatchResult match, int group) {
            long before = source.chars()
                    .limit(match.start(group))
                    .filter(c -> c == '\n')
                    .count();
            return new Excerpt(file, (int) before + 1, match.group(group));
        }
    }

    /** Every page, and the README. */
    public static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(Page.read(TestCluster.HOME.resolve("README.md"))));
        try (Stream<Path> files = Files.walk(TestCluster.HOME.resolve("docs"))) {
            for (Path file : files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(Page.read(file));
            }
        }
        return pages;
    }

    /** Returns a page's first fenced block in a language. */
    public static String code(String page, String language) throws IOException {
        return blocks(page, language).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError(page + " has no block of " + language));
    }

    /** Returns all of a page's fenced blocks in a language. */
    public static List<String> blocks(String page, String language) throws IOException {
        return Page.read(TestCluster.HOME.resolve("docs").resolve(page)).blocks(language).stream()
                .map(Excerpt::text)
                .toList();
    }
}
