package io.gale.examples.hashtags.posts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** A file of JSON Lines in UTF-8, with one post on each line. */
public record PostFile(String path) implements PostSource {
    /** Stands for bytes that are not UTF-8. Unlike the usual U+FFFD, no text has it. */
    private static final String UNDECODABLE = "\uFFFF";

    /** A file that has at least one post. Otherwise the exception says why it has none. */
    public static PostFile checked(Path path) throws IOException {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new IOException(path + " is not a file that can be read.");
        }
        PostFile file = new PostFile(path.toAbsolutePath().toString());
        AtomicReference<String> cause = new AtomicReference<>("");
        try (Posts posts = file.open(problem -> cause.updateAndGet(first -> first.isEmpty() ? problem + " " : first))) {
            if (posts.next().isPresent()) {
                return file;
            }
        }
        throw new IOException(path + " has no posts. " + cause.get() + "Each line must be like " + PostJson.EXAMPLE);
    }

    @Override
    public String name() {
        return Path.of(path).toFile().getName();
    }

    @Override
    public boolean isSynthetic() {
        return false;
    }

    @Override
    public Posts open(Consumer<String> problems) throws IOException {
        CharsetDecoder decoder =
                UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(UNDECODABLE);
        return new Lines(
                new LineNumberReader(new InputStreamReader(Files.newInputStream(Path.of(path)), decoder)), problems);
    }

    private record Lines(LineNumberReader reader, Consumer<String> problems) implements Posts {
        @Override
        public Optional<Post> next() throws IOException {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                // Files that were joined have a byte order mark on later lines too.
                String json = line.startsWith("\uFEFF") ? line.substring(1) : line;
                if (json.contains(UNDECODABLE) || json.contains("\0")) {
                    skip("is not UTF-8; save the file in that encoding");
                } else if (!json.isBlank()) {
                    try {
                        return Optional.of(PostJson.parse(json));
                    } catch (IllegalArgumentException e) {
                        skip(String.valueOf(e.getMessage()));
                    }
                }
            }
            return Optional.empty();
        }

        private void skip(String why) {
            problems.accept("Line " + reader.getLineNumber() + " " + why + ".");
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
