package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Hashtag;
import io.gale.examples.hashtags.posts.Post;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Drops the posts that have no hashtag. */
final class TaggedPostsBolt extends BaseBasicBolt {
    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        Post post = Tuples.get(input, "post");
        if (Hashtag.occursIn(post.text())) {
            collector.emit(new Values(post));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("post"));
    }
}
