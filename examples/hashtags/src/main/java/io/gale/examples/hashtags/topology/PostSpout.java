package io.gale.examples.hashtags.topology;

import io.gale.examples.hashtags.posts.Post;
import io.gale.examples.hashtags.posts.PostSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Emits a source's posts at a steady rate, and its {@link Progress} every second. */
final class PostSpout extends BaseRichSpout {
    static final String PROGRESS = "progress";

    private static final Logger LOG = LoggerFactory.getLogger(PostSpout.class);
    private static final long SECOND = 1_000_000_000;

    private final PostSource source;
    private final long nanosPerPost;
    private transient SpoutOutputCollector collector;
    private transient PostSource.Posts posts;
    private long postDue;
    private long progressDue;
    private long read;
    private long skipped;
    private String lastProblem = "";
    private boolean ended;

    PostSpout(PostSource source, int postsPerSecond) {
        this.source = source;
        nanosPerPost = SECOND / postsPerSecond;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        try {
            posts = source.open(this::skip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void activate() {
        postDue = System.nanoTime();
        progressDue = postDue;
    }

    @Override
    public void nextTuple() {
        long now = System.nanoTime();
        if (!ended && now - postDue >= 0) {
            postDue += nanosPerPost;
            emitPost();
        }
        if (now - progressDue >= 0) {
            progressDue = now + SECOND;
            emitProgress();
        }
    }

    private void emitPost() {
        try {
            Optional<Post> post = posts.next();
            if (post.isPresent()) {
                read++;
                collector.emit(new Values(post.get()));
            } else {
                ended = true;
                emitProgress();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void emitProgress() {
        collector.emit(PROGRESS, new Values(new Progress(read, skipped, lastProblem, ended)));
    }

    private void skip(String problem) {
        skipped++;
        lastProblem = problem;
        LOG.warn("Skipped in {}: {}", source.name(), problem);
    }

    @Override
    public void close() {
        try {
            posts.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("post"));
        declarer.declareStream(PROGRESS, new Fields("progress"));
    }
}
