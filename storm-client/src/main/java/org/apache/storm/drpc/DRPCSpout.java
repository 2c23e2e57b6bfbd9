package org.apache.storm.drpc;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.drpc.Feed;
import io.gale.drpc.Limits;
import io.gale.drpc.Outcomes;
import io.gale.drpc.RequestSource;
import io.gale.drpc.ReturnInfo;
import io.gale.drpc.ServerAddress;
import io.gale.task.Wakeable;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.ILocalDRPC;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.DRPCClient;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Emits the calls of one function as ({@code args}, {@code return-info}). A tuple that fails or times out fails its
 * call; nothing is replayed.
 *
 * <p>With fewer tasks than {@code drpc.servers}, each task serves every server. Otherwise they share them out.
 */
public class DRPCSpout extends BaseRichSpout {
    public static final Logger LOG = LoggerFactory.getLogger(DRPCSpout.class);
    private static final long serialVersionUID = 2387848310969237877L;

    /** How many requests a server may send ahead of the spout. */
    private static final int WINDOW = 64;

    private final String function;
    private final @Nullable String localDrpcId;

    private transient SpoutOutputCollector collector;
    private transient List<RequestSource> sources;
    private transient Outcomes outcomes;
    private transient @Nullable Wakeable engine;
    private transient int maxPendingAtOpen;
    private transient int pending;

    /** Serves the function for the servers in {@code drpc.servers}, or under {@code storm local} for its own. */
    public DRPCSpout(String function) {
        this.function = checked(function);
        this.localDrpcId = DRPCClient.getOverrideServiceId();
    }

    /** Serves the function for a server in this JVM. */
    public DRPCSpout(String function, ILocalDRPC drpc) {
        this.function = checked(function);
        this.localDrpcId = drpc.getServiceId();
    }

    /** Returns the name of the function. */
    public String get_function() {
        return function;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        Settings settings = new Settings(conf);
        this.maxPendingAtOpen = settings.integer(Config.TOPOLOGY_MAX_SPOUT_PENDING, 0);
        this.collector = collector;
        this.outcomes = new Outcomes(conf);
        this.engine = collector instanceof Wakeable wakeable ? wakeable : null;
        Runnable wake = engine == null ? () -> {} : engine::wake;
        this.sources = servers(settings, context).stream()
                .map(server -> RequestSource.open(conf, server, function, wake, collector::reportError))
                .toList();
    }

    @Override
    public void nextTuple() {
        boolean idle = true;
        for (RequestSource source : sources) {
            Feed feed = source.feed();
            if (feed != null) {
                idle &= emitFrom(feed, source.server()) == 0;
                feed.request(room());
            }
        }
        // A subclass may have work of its own to poll for.
        if (idle && engine != null && getClass() == DRPCSpout.class) {
            engine.rest();
        }
    }

    @Override
    public void ack(Object msgId) {
        pending--;
    }

    @Override
    public void fail(Object msgId) {
        pending--;
        outcomes.fail(
                (ReturnInfo) msgId,
                "Request failed: a bolt failed it, a worker was lost, or it outlasted topology.message.timeout.secs.",
                trouble -> {
                    if (trouble != null) {
                        LOG.warn("A caller was not told that its request failed. {}", trouble.getMessage());
                    }
                });
    }

    @Override
    public void deactivate() {
        for (RequestSource source : sources) {
            Feed feed = source.feed();
            if (feed != null) {
                feed.withdraw();
            }
        }
    }

    @Override
    public void close() {
        sources.forEach(RequestSource::close);
        outcomes.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("args", ReturnInfo.FIELD));
    }

    private int room() {
        int limit = engine == null ? maxPendingAtOpen : engine.maxPending();
        return limit > 0 ? Math.min(WINDOW, limit - pending) : WINDOW;
    }

    /** Takes no more than one window, so that a busy server cannot keep the others waiting. */
    private int emitFrom(Feed feed, ServerAddress server) {
        int room = room();
        int emitted = 0;
        for (DRPCRequest request; emitted < room && (request = feed.poll()) != null; emitted++) {
            ReturnInfo returnInfo = new ReturnInfo(request.get_request_id(), server);
            pending++;
            collector.emit(new Values(request.get_func_args(), returnInfo.toJson()), returnInfo);
        }
        return emitted;
    }

    private List<ServerAddress> servers(Settings settings, TopologyContext context) {
        if (localDrpcId != null) {
            return List.of(ServerAddress.local(localDrpcId));
        }
        List<ServerAddress> all = ServerAddress.configured(settings);
        if (all.isEmpty()) {
            throw new ConfigException("No DRPC server is known for the function '" + function
                    + "'. Set drpc.servers in Nimbus's storm.yaml or in the topology's conf.");
        }
        int tasks = context.getComponentTasks(context.getThisComponentId()).size();
        return tasks < all.size() ? all : List.of(all.get(context.getThisTaskIndex() % all.size()));
    }

    private static String checked(String function) {
        if (!Limits.isFunctionName(function)) {
            throw new IllegalArgumentException(Limits.FUNCTION_RULE);
        }
        return function;
    }
}
