package io.gale.examples.hashtags.web;

import com.google.gson.Gson;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest ranking and posts, each as the JSON that came from Redis. Any thread may use it. */
public final class News {
    private static final int POSTS_KEPT = 1000;
    private static final Gson GSON = new Gson();

    /** The page parses each message by itself, so one that is broken spoils no other. */
    private record Update(long rankings, String ranking, long cursor, List<String> posts) {}

    private final Deque<String> posts = new ArrayDeque<>();
    private String ranking = "null";
    private long rankingsSeen;
    private long postsSeen;

    public synchronized void setRanking(String json) {
        rankingsSeen++;
        ranking = json;
    }

    public synchronized void addPost(String json) {
        postsSeen++;
        posts.add(json);
        if (posts.size() > POSTS_KEPT) {
            posts.remove();
        }
    }

    /** The ranking, and the posts since the answer that gave this cursor. A cursor of an earlier process gets all. */
    synchronized String since(long cursor) {
        long known = cursor > postsSeen ? 0 : Math.max(0, posts.size() - (postsSeen - cursor));
        return GSON.toJson(new Update(
                rankingsSeen, ranking, postsSeen, posts.stream().skip(known).toList()));
    }
}
