package io.gale.examples.hashtags;

import io.gale.examples.hashtags.posts.PostFile;
import io.gale.examples.hashtags.posts.PostSource;
import io.gale.examples.hashtags.posts.SyntheticPosts;
import io.gale.examples.hashtags.redis.Channels;
import io.gale.examples.hashtags.redis.OwnRedis;
import io.gale.examples.hashtags.redis.Subscription;
import io.gale.examples.hashtags.topology.HashtagTopology;
import io.gale.examples.hashtags.web.MapServer;
import io.gale.examples.hashtags.web.News;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import org.apache.storm.LocalCluster;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts Redis, the page and the topology, and stops them when the process is told to end. */
@Command(
        name = "examples/hashtags/run",
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Shows the top hashtags of geotagged posts on a world map.")
public final class HashtagMap implements Callable<Integer> {
    private static final int REDIS_PORT = 6379;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Posts as JSON Lines. Default: synthetic posts.")
    private @Nullable Path file;

    @Option(
            names = "--redis",
            paramLabel = "ADDRESS",
            description = "HOST[:PORT] or redis[s]://[USER:PASSWORD@]HOST[:PORT]. Default: starts redis-server.")
    private @Nullable String redis;

    @Option(names = "--port", paramLabel = "PORT", description = "The page's port. Default: any that is free.")
    private int port;

    @Option(names = "--rate", paramLabel = "POSTS", description = "Posts a second. Default: ${DEFAULT-VALUE}.")
    private int rate = 80;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "How long a post counts. Default: ${DEFAULT-VALUE}.")
    private int window = 60;

    @Option(names = "--seed", paramLabel = "NUMBER", description = "Of the synthetic posts. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--cluster", description = "Runs on the cluster that storm.yaml names, instead of in this process.")
    private boolean onCluster;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Of the topology and its channels. Default: ${DEFAULT-VALUE}.")
    private String name = "hashtags";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this.")
    boolean help;

    /** The latest first. The shutdown hook empties it. */
    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new HashtagMap())
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    command.getErr().println("hashtags: " + error.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (rate < 1 || window < 1 || port < 0 || port > 65_535) {
            throw new IllegalArgumentException("--rate and --window must be 1 or more, and --port from 0 to 65535.");
        }
        PostSource source = file == null ? new SyntheticPosts(seed) : PostFile.checked(file);
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));

        News news = new News();
        MapServer page = untilExit(new MapServer(port, news));
        Channels channels =
                new Channels(redis == null ? untilExit(OwnRedis.start()).address() : address(redis), name);
        new Subscription(channels, news::setRanking, news::addPost).start();
        submit(HashtagTopology.build(source, rate, window, channels));

        System.out.println("The map is at " + page.address() + " until you press Ctrl-C.");
        new CountDownLatch(1).await();
        return 0;
    }

    private void submit(StormTopology topology) throws Exception {
        if (!onCluster) {
            untilExit(new LocalCluster()).submitTopology(name, HashtagTopology.config(1), topology);
            return;
        }
        try {
            StormSubmitter.submitTopology(name, HashtagTopology.config(2), topology);
        } catch (AlreadyAliveException e) {
            throw new IOException("A topology named " + name + " is running. Kill it, or choose another --name.", e);
        }
        started.push(this::kill);
    }

    @SuppressWarnings("deprecation") // Every Storm 2 has this way to a client.
    private void kill() throws TException {
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        try (NimbusClient nimbus = NimbusClient.getConfiguredClient(Utils.readStormConfig())) {
            nimbus.getClient().killTopologyWithOpts(name, atOnce);
        }
    }

    /** No error repeats the text, which may hold a password. */
    static URI address(String text) {
        try {
            URI given = new URI(text.contains("://") ? text : "redis://" + text);
            if (given.getHost() != null && given.getScheme().matches("rediss?")) {
                return given.getPort() >= 0
                        ? given
                        : new URI(given.getScheme() + "://" + given.getRawAuthority() + ":" + REDIS_PORT
                                + given.getRawPath());
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new IllegalArgumentException("--redis takes HOST[:PORT] or redis[s]://[USER:PASSWORD@]HOST[:PORT].");
    }

    private <T extends AutoCloseable> T untilExit(T part) {
        started.push(part);
        return part;
    }

    private void stop() {
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                System.err.println("hashtags: could not stop everything: " + e);
            }
        }
    }
}
