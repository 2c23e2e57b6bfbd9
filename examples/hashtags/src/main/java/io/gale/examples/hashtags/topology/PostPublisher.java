package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Hashtag;
import io.gale.examples.hashtags.posts.Post;
import io.gale.examples.hashtags.redis.Channels;
import java.util.List;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.tuple.Tuple;

/** Publishes each post with the keys of its hashtags. */
final class PostPublisher extends PublishingBolt {
    private record Message(String text, double lat, double lon, String place, List<String> keys) {}

    PostPublisher(Channels channels) {
        super(channels.redis(), channels.posts());
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        Post post = Tuples.get(input, "post");
        List<String> keys = Tuples.<List<Hashtag>>get(input, "hashtags").stream()
                .map(Hashtag::key)
                .toList();
        publish(new Message(post.text(), post.lat(), post.lon(), post.place(), keys), collector);
    }
}
