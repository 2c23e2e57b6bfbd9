package io.gale.ui.insight;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.gale.config.Settings;
import io.gale.generated.Bottleneck;
import io.gale.generated.WorkerState;
import io.gale.text.Json;
import io.gale.ui.view.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SupervisorSummary;

/**
 * The rebalance that Nimbus says would relieve a bottleneck.
 *
 * @param label for its button
 * @param options the {@code rebalanceOptions} of the REST route, as JSON
 */
public record Suggestion(String label, String options) {
    public static Optional<Suggestion> in(Bottleneck bottleneck) {
        return Optional.ofNullable(bottleneck.get_rebalance()).map(Suggestion::of);
    }

    /** Returns whether a host that has none of these workers has a free slot. Without one, no rebalance adds CPU. */
    public static boolean hasSpareHost(List<SupervisorSummary> supervisors, List<WorkerState> workers) {
        Set<String> inUse =
                workers.stream().map(worker -> worker.get_id().get_host()).collect(toSet());
        return supervisors.stream()
                .anyMatch(supervisor -> !inUse.contains(supervisor.get_host())
                        && supervisor.get_num_used_workers() < supervisor.get_num_workers());
    }

    private static Suggestion of(RebalanceOptions rebalance) {
        if (rebalance.is_set_num_executors()) {
            String label = rebalance.get_num_executors().entrySet().stream()
                    .map(change -> change.getKey() + " " + Units.count(change.getValue(), "executor"))
                    .collect(joining(", ", "Give ", ""));
            return new Suggestion(label, Json.write(Map.of("executors", rebalance.get_num_executors())));
        }
        if (rebalance.is_set_num_workers()) {
            int workers = rebalance.get_num_workers();
            return new Suggestion(
                    "Run on " + Units.count(workers, "worker"), Json.write(Map.of("numWorkers", workers)));
        }
        int limit = new Settings(Json.parseObject(rebalance.get_topology_conf_overrides()))
                .integer(Config.TOPOLOGY_MAX_SPOUT_PENDING);
        return new Suggestion("Raise the limit to " + Units.exact(limit), Json.write(Map.of("maxSpoutPending", limit)));
    }
}
