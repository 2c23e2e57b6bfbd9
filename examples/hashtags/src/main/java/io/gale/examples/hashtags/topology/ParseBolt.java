package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Hashtag;
import io.gale.examples.hashtags.posts.Post;
import java.util.List;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Emits each post with its hashtags, and each of those alone for counting. */
final class ParseBolt extends BaseBasicBolt {
    static final String HASHTAGS = "hashtags";

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        Post post = Tuples.get(input, "post");
        List<Hashtag> hashtags = Hashtag.in(post.text());
        hashtags.forEach(hashtag -> collector.emit(HASHTAGS, new Values(hashtag.key(), hashtag.spelling())));
        collector.emit(new Values(post, hashtags));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("post", "hashtags"));
        declarer.declareStream(HASHTAGS, new Fields("key", "spelling"));
    }
}
