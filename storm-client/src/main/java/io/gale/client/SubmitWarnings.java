package io.gale.client;

import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.StormTopology;

/** What to tell someone whose topology is accepted, but will not run quite as they asked. */
public final class SubmitWarnings {
    private SubmitWarnings() {}

    /** One line that names, once each, the topology's and its components' settings that have no effect. */
    public static Optional<String> ignoredSettings(Map<String, ?> conf, StormTopology topology) {
        List<String> ignored = ConfigRules.withoutEffect(conf);
        Map<String, List<String>> componentsByKey = new LinkedHashMap<>();
        Components.of(topology).forEach((id, component) -> {
            for (String key : ConfigRules.ignoredComponentKeys(conf, Components.conf(component))) {
                if (!ignored.contains(key)) {
                    componentsByKey
                            .computeIfAbsent(key, any -> new ArrayList<>())
                            .add(id);
                }
            }
        });
        List<String> named = new ArrayList<>(ignored);
        componentsByKey.forEach((key, ids) -> named.add(key + " (on " + String.join(", ", ids) + ")"));
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of("These settings have no effect in Gale: " + String.join(", ", named));
    }

    /** One line, if the cluster as it was before the submit has fewer free slots than the topology can use. */
    static Optional<String> tooFewSlots(
            String name, Map<String, ?> conf, StormTopology topology, ClusterSummary before) {
        int executors = TaskLayout.executorCounts(topology, conf).values().stream()
                .mapToInt(count -> count)
                .sum();
        int wanted = Math.min(executors, new Settings(conf).integer(Config.TOPOLOGY_WORKERS));
        int free = before.get_supervisors().stream()
                .mapToInt(supervisor -> Math.max(0, supervisor.get_num_workers() - supervisor.get_num_used_workers()))
                .sum();
        if (free >= wanted) {
            return Optional.empty();
        }
        String outcome = free == 0
                ? "no slot is free. It will start when one is"
                : "only " + count(free, "slot is", "slots are") + " free. It will spread out as more appear";
        return Optional.of("Topology " + name + " asks for " + count(wanted, "worker", "workers") + ", but " + outcome
                + ": start a supervisor, or add ports to supervisor.slots.ports.");
    }

    private static String count(int n, String one, String many) {
        return n + " " + (n == 1 ? one : many);
    }
}
