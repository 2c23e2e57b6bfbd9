package io.gale.ui.insight;

import static java.util.stream.Collectors.joining;

import io.gale.config.Settings;
import io.gale.generated.Bottleneck;
import io.gale.text.Json;
import io.gale.ui.view.Units;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.RebalanceOptions;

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
