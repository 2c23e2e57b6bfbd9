package io.gale.examples.hashtags.redis;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;

/** Passes on what the topology publishes, from a thread of its own, and subscribes again after Redis has been away. */
public final class Subscription {
    private final Channels channels;
    private final Consumer<String> rankings;
    private final Consumer<String> posts;
    private final CompletableFuture<Optional<String>> firstFailure = new CompletableFuture<>();

    public Subscription(Channels channels, Consumer<String> rankings, Consumer<String> posts) {
        this.channels = channels;
        this.rankings = rankings;
        this.posts = posts;
    }

    /** Returns once it is subscribed, which it then stays until the process ends. */
    @SuppressWarnings("FutureReturnValueIgnored") // listen() deals with its own failures.
    public void start() throws IOException {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        thread.scheduleWithFixedDelay(this::listen, 0, 1, TimeUnit.SECONDS);
        Optional<String> failure = firstFailure.join();
        if (failure.isPresent()) {
            thread.shutdownNow();
            throw new IOException(
                    "Cannot use the Redis at %s:%s (%s). Check --redis, or leave it out to have one started."
                            .formatted(
                                    channels.redis().getHost(), channels.redis().getPort(), failure.get()));
        }
    }

    private void listen() {
        try (Jedis redis = new Jedis(channels.redis())) {
            redis.subscribe(new Listener(), channels.ranking(), channels.posts());
        } catch (RuntimeException e) {
            // Later ones need no report: the topology makes its own, and the page says that nothing comes.
            firstFailure.complete(Optional.of(String.valueOf(e.getMessage())));
        }
    }

    private final class Listener extends JedisPubSub {
        @Override
        public void onSubscribe(String channel, int subscribed) {
            firstFailure.complete(Optional.empty());
        }

        @Override
        public void onMessage(String channel, String message) {
            (channel.equals(channels.ranking()) ? rankings : posts).accept(message);
        }
    }
}
