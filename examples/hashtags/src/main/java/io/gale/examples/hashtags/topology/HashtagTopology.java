package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Hashtag;
import io.gale.examples.hashtags.posts.Post;
import io.gale.examples.hashtags.posts.PostSource;
import io.gale.examples.hashtags.redis.Channels;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** Ranks the hashtags of the latest posts, and publishes the ranking and the posts that have a top hashtag. */
public final class HashtagTopology {
    private HashtagTopology() {}

    public static StormTopology build(PostSource source, int postsPerSecond, int windowSeconds, Channels channels) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("posts", new PostSpout(source, postsPerSecond));
        builder.setBolt("tagged", new TaggedPostsBolt(), 2).shuffleGrouping("posts");
        builder.setBolt("parse", new ParseBolt(), 2).shuffleGrouping("tagged");
        builder.setBolt("count", new RollingCountBolt(windowSeconds), 3)
                .fieldsGrouping("parse", ParseBolt.HASHTAGS, new Fields("key"))
                .allGrouping("posts", PostSpout.PROGRESS);
        builder.setBolt("rank", new IntermediateRankingBolt(), 2).fieldsGrouping("count", new Fields("key"));
        builder.setBolt("total", new TotalRankingBolt()).globalGrouping("rank");
        builder.setBolt("top-posts", new TopPostsBolt(), 2)
                .shuffleGrouping("parse")
                .allGrouping("total");
        builder.setBolt("publish-posts", new PostPublisher(channels)).shuffleGrouping("top-posts");
        builder.setBolt("publish-ranking", new RankingPublisher(channels, source, windowSeconds))
                .globalGrouping("total")
                .globalGrouping("posts", PostSpout.PROGRESS);
        return builder.createTopology();
    }

    public static Config config(int workers) {
        Config conf = new Config();
        conf.setNumWorkers(workers);
        conf.setNumAckers(0); // A replayed post would be counted twice.
        List.of(Post.class, Hashtag.class, Ranked.class, Progress.class).forEach(conf::registerSerialization);
        return conf;
    }
}
