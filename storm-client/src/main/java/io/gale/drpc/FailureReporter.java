package io.gale.drpc;

import io.gale.config.Settings;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Tells a DRPC caller why a bolt failed its request. Thread-safe.
 *
 * <p>Ackers carry no reason, so the bolt's task tells the server itself. It fails the tuple only after that, or the
 * spout's report, which knows no reason, could come first. A tuple names its request by a {@code return-info} field,
 * or by the id from {@code PrepareRequest} in field 0. That id names no server, so all are told: only one knows it.
 */
public final class FailureReporter implements AutoCloseable {
    private static final List<String> REQUEST_FIELDS = List.of("args", ReturnInfo.FIELD);

    private final Map<String, Object> conf;
    private final Outcomes outcomes;

    /** Null unless a DRPC spout feeds this component. */
    private final @Nullable String component;

    /** The context may be missing or a mock, as in a user's unit test of a bolt. */
    public FailureReporter(Map<String, Object> conf, @Nullable TopologyContext context) {
        this.conf = conf;
        this.outcomes = new Outcomes(conf);
        this.component = context != null && servesRequests(context) ? context.getThisComponentId() : null;
    }

    /** Fails a tuple, and gives the reason to its caller if it has one. */
    public void fail(IOutputCollector collector, Tuple input, @Nullable String reason) {
        if (collector instanceof FailsWithReason coordinated) {
            coordinated.fail(input, reason);
        } else {
            report(input, reason, () -> collector.fail(input));
        }
    }

    /** Fails the tuple's request, if any. Then runs the action, on any thread, whether or not a server was reached. */
    public void report(Tuple input, @Nullable String reason, Runnable then) {
        List<ReturnInfo> candidates = component == null ? List.of() : requestOf(input);
        if (candidates.isEmpty()) {
            then.run();
            return;
        }
        String message = "Request failed in " + component + (reason == null ? "" : ": " + reason);
        AtomicInteger untold = new AtomicInteger(candidates.size());
        for (ReturnInfo request : candidates) {
            outcomes.fail(request, message, unreachable -> {
                if (untold.decrementAndGet() == 0) {
                    then.run();
                }
            });
        }
    }

    @Override
    public void close() {
        outcomes.close();
    }

    private List<ReturnInfo> requestOf(Tuple input) {
        if (input.contains(ReturnInfo.FIELD)) {
            return ReturnInfo.parse(input.getValueByField(ReturnInfo.FIELD)).stream()
                    .toList();
        }
        if (input.size() > 0 && input.getValue(0) instanceof Long id) {
            return servers().stream()
                    .map(server -> new ReturnInfo(id.toString(), server))
                    .toList();
        }
        return List.of();
    }

    /** A local run leaves alone the real servers that its storm.yaml may name. */
    private List<ServerAddress> servers() {
        Set<String> local = LocalServers.ids();
        return local.isEmpty()
                ? ServerAddress.configured(new Settings(conf))
                : local.stream().map(ServerAddress::local).toList();
    }

    private static boolean servesRequests(TopologyContext context) {
        StormTopology topology = context.getRawTopology();
        if (topology == null || !topology.is_set_bolts()) {
            return false;
        }
        Set<String> seen = new HashSet<>();
        Queue<String> upstream = new ArrayDeque<>(List.of(context.getThisComponentId()));
        while (!upstream.isEmpty()) {
            String bolt = upstream.remove();
            if (topology.get_bolts().containsKey(bolt) && seen.add(bolt)) {
                for (GlobalStreamId source : context.getSources(bolt).keySet()) {
                    if (topology.get_spouts().containsKey(source.get_componentId())
                            && context.getComponentOutputFields(source).toList().equals(REQUEST_FIELDS)) {
                        return true;
                    }
                    upstream.add(source.get_componentId());
                }
            }
        }
        return false;
    }
}
