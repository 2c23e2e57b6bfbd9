package io.gale.examples.hashtags.posts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SyntheticPostsTest {
    @Test
    void followTheirSeed() throws IOException {
        assertThat(posts(1)).isEqualTo(posts(1)).isNotEqualTo(posts(2));
    }

    @Test
    void giveEveryBoltSomethingToDrop() throws IOException {
        List<Post> posts = posts(1);

        assertThat(posts).anyMatch(post -> !Hashtag.occursIn(post.text()));
        assertThat(posts.stream()
                        .flatMap(post -> Hashtag.in(post.text()).stream())
                        .map(Hashtag::key)
                        .distinct())
                .hasSizeGreaterThan(20);
    }

    private static List<Post> posts(long seed) throws IOException {
        List<Post> all = new ArrayList<>();
        try (PostSource.Posts posts = new SyntheticPosts(seed).open(problem -> fail(problem))) {
            while (all.size() < 500) {
                all.add(posts.next().orElseThrow());
            }
        }
        return all;
    }
}
