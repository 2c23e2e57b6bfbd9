package io.gale.examples.hashtags.posts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostFileTest {
    private static final String LINE = "{\"text\": \"#café\", \"lat\": 48.9, \"lon\": -2}";
    private static final Post POST = new Post("#café", 48.9, -2, "");

    private final List<String> problems = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                LINE + "\n" + LINE,
                "\uFEFF" + LINE + "\r\n\r\n\uFEFF" + LINE + "\r\n",
                " " + LINE + "\r" + LINE + " \r \r",
                LINE
                        + "\n{\"id\": [1], \"Text\": \"#caf\\u00e9\", \"Latitude\": \"48.9\", \"lng\": -2e0, \"place\": null}"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        assertThat(read(Files.writeString(file(), text))).containsExactly(POST, POST);
        assertThat(problems).isEmpty();
    }

    @Test
    void skipsEachBadLineAndNamesIt() throws IOException {
        String lines = """
                {"text": "cut short

                null
                {"lat": 1, "lon": 2}
                {"text": "a", "lat": 1}
                {"text": "a", "lat": 91, "lon": 2}
                {"text": "a", "lat": 1, "lon": "2,5"}
                {"text": "café", "lat": 1, "lon": 2}
                {"text": "good", "lat": 1, "lon": 2, "place": "Here"}
                """;

        assertThat(read(Files.writeString(file(), lines, ISO_8859_1))).containsExactly(new Post("good", 1, 2, "Here"));
        assertThat(problems)
                .containsExactly(
                        "Line 1 is not a JSON object.",
                        "Line 3 is not a JSON object.",
                        "Line 4 has no \"text\".",
                        "Line 5 has no \"lon\".",
                        "Line 6 has \"91\" as \"lat\", which is not a number from -90 to 90.",
                        "Line 7 has \"2,5\" as \"lon\", which is not a number from -180 to 180.",
                        "Line 8 is not UTF-8; save the file in that encoding.");
    }

    @Test
    void refusesAFileWithoutPosts() throws IOException {
        Files.writeString(file(), LINE, UTF_16);

        assertThatIOException()
                .isThrownBy(() -> PostFile.checked(file()))
                .withMessageContaining("has no posts. Line 1 is not UTF-8");
    }

    private Path file() {
        return folder.resolve("posts.jsonl");
    }

    private List<Post> read(Path file) throws IOException {
        List<Post> all = new ArrayList<>();
        try (PostSource.Posts posts = PostFile.checked(file).open(problems::add)) {
            for (Optional<Post> post = posts.next(); post.isPresent(); post = posts.next()) {
                all.add(post.get());
            }
        }
        return all;
    }
}
