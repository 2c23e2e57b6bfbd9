package io.gale.examples.drpc;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.Utils;

/**
 * Serves the function {@code reach}: how many people follow someone who tweeted a URL. After submitting it, this times
 * the hardest URL, and then one thread that makes the same look-ups.
 */
public final class ReachTopology {
    static final String FUNCTION = "reach";

    private static final FollowerGraph GRAPH = new FollowerGraph(1, 5);

    private ReachTopology() {}

    public static void main(String[] args) throws Exception {
        Map<String, Object> clientConf = Utils.readStormConfig();
        clientConf.putIfAbsent(Config.DRPC_SERVERS, List.of("localhost"));
        try (DRPCClient client = DRPCClient.getConfiguredClient(clientConf)) {
            StormSubmitter.submitTopology(FUNCTION, new Config(), topology(GRAPH));
            client.execute(FUNCTION, "url-2"); // waits for the topology to start, and warms it up
            System.out.printf(
                    "The reach of %s, at %d ms a look-up:%n", FollowerGraph.HARDEST_URL, GRAPH.lookUpMillis());
            time("the topology", () -> Long.valueOf(client.execute(FUNCTION, FollowerGraph.HARDEST_URL)));
            time("one thread", () -> GRAPH.reach(FollowerGraph.HARDEST_URL));
        }
    }

    static StormTopology topology(FollowerGraph graph) {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder(FUNCTION);
        builder.addBolt(new GetTweeters(graph), 3);
        builder.addBolt(new GetFollowers(graph), 12).shuffleGrouping();
        builder.addBolt(new PartialUniquer(), 6).fieldsGrouping(new Fields("id", "follower"));
        builder.addBolt(new CountAggregator(), 2).fieldsGrouping(new Fields("id"));
        return builder.createRemoteTopology();
    }

    private static void time(String who, Callable<Long> reach) throws Exception {
        long start = System.nanoTime();
        long people = reach.call();
        System.out.printf(
                Locale.ROOT, "  %-12s  %,d people in %.2f s%n", who, people, (System.nanoTime() - start) / 1e9);
    }

    private static final class GetTweeters extends BaseBasicBolt {
        private final FollowerGraph graph;

        GetTweeters(FollowerGraph graph) {
            this.graph = graph;
        }

        @Override
        public void execute(Tuple request, BasicOutputCollector collector) {
            for (int tweeter : graph.tweeters(requireNonNull(request.getString(1)))) {
                collector.emit(new Values(request.getValue(0), tweeter));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "tweeter"));
        }
    }

    private static final class GetFollowers extends BaseBasicBolt {
        private final FollowerGraph graph;

        GetFollowers(FollowerGraph graph) {
            this.graph = graph;
        }

        @Override
        public void execute(Tuple tweeter, BasicOutputCollector collector) {
            for (int follower : graph.followers(requireNonNull(tweeter.getInteger(1)))) {
                collector.emit(new Values(tweeter.getValue(0), follower));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "follower"));
        }
    }

    /** Each follower comes to one task only, so the tasks' counts add up. */
    private static final class PartialUniquer extends SummaryBolt {
        private final Set<Integer> followers = new HashSet<>();

        @Override
        public void execute(Tuple follower) {
            followers.add(follower.getInteger(1));
        }

        @Override
        Object summary() {
            return followers.size();
        }
    }

    private static final class CountAggregator extends SummaryBolt {
        private long reach;

        @Override
        public void execute(Tuple partialCount) {
            reach += requireNonNull(partialCount.getInteger(1));
        }

        @Override
        Object summary() {
            return reach;
        }
    }
}
