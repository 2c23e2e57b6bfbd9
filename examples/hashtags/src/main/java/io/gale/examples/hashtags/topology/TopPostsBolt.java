package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Hashtag;
import io.gale.examples.hashtags.posts.Post;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Passes the posts that have a top hashtag. A ranking trails its posts by a few ticks, so the others wait a while: they
 * may be the very posts that bring a hashtag to the top.
 */
final class TopPostsBolt extends BaseBasicBolt {
    private static final int RANKINGS_TO_WAIT = 10;
    private static final int MOST_WAITING = 10_000;

    private record Waiting(Post post, List<Hashtag> hashtags, long ranking) {}

    private final Set<String> top = new HashSet<>();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private long rankings;

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (input.contains("ranking")) {
            rankings++;
            top.clear();
            Tuples.<List<Ranked>>get(input, "ranking").forEach(ranked -> top.add(ranked.key()));
            for (int left = waiting.size(); left > 0; left--) {
                offer(waiting.remove(), collector);
            }
        } else {
            offer(new Waiting(Tuples.get(input, "post"), Tuples.get(input, "hashtags"), rankings), collector);
        }
    }

    private void offer(Waiting candidate, BasicOutputCollector collector) {
        if (candidate.hashtags().stream().map(Hashtag::key).anyMatch(top::contains)) {
            collector.emit(new Values(candidate.post(), candidate.hashtags()));
        } else if (rankings - candidate.ranking() < RANKINGS_TO_WAIT) {
            waiting.add(candidate);
            if (waiting.size() > MOST_WAITING) {
                waiting.remove();
            }
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("post", "hashtags"));
    }
}
