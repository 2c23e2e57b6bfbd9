package io.gale.examples.hashtags.posts;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Consumer;

/** Where posts come from. It travels to the spout's worker, and is opened there. */
public interface PostSource extends Serializable {
    /** What the page calls it. */
    String name();

    boolean isSynthetic();

    /** Starts at the first post. Input that is no post is skipped, and described to {@code problems}. */
    Posts open(Consumer<String> problems) throws IOException;

    /** An open source. */
    interface Posts extends Closeable {
        /** The next post, or none at the end. */
        Optional<Post> next() throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
