package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.PostSource;
import io.gale.examples.hashtags.redis.Channels;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.tuple.Tuple;

/** Publishes each ranking, with what it is a ranking of. */
final class RankingPublisher extends PublishingBolt {
    private record Message(
            List<Ranked> hashtags, int windowSeconds, String source, boolean synthetic, Progress progress) {}

    private final PostSource source;
    private final int windowSeconds;
    private transient Progress progress;

    RankingPublisher(Channels channels, PostSource source, int windowSeconds) {
        super(channels.redis(), channels.ranking());
        this.source = source;
        this.windowSeconds = windowSeconds;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        super.prepare(conf, context);
        progress = new Progress(0, 0, "", false);
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (input.getSourceStreamId().equals(PostSpout.PROGRESS)) {
            progress = Tuples.get(input, "progress");
        } else {
            publish(
                    new Message(
                            Tuples.get(input, "ranking"), windowSeconds, source.name(), source.isSynthetic(), progress),
                    collector);
        }
    }
}
