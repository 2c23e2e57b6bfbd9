package io.gale.examples.hashtags.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NewsTest {
    @Test
    void givesEachReaderWhatItHasNotSeenOfTheLatestPosts() {
        News news = new News();
        for (int post = 1; post <= 1002; post++) {
            news.addPost(Integer.toString(post));
        }

        assertThat(news.since(1000)).endsWith("\"cursor\":1002,\"posts\":[\"1001\",\"1002\"]}");
        assertThat(news.since(1002)).endsWith("\"posts\":[]}");
        assertThat(news.since(0)).contains("\"posts\":[\"3\",\"4\",");
        assertThat(news.since(5000)).as("for a page that outlived its server").isEqualTo(news.since(0));
    }
}
