package io.gale.stats;

import io.gale.generated.Bottleneck;
import io.gale.text.Json;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.generated.RebalanceOptions;

/** A rebalance that would relieve a bottleneck, as options for a program and as arguments for a shell. */
record Remedy(RebalanceOptions options, String arguments) {
    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    static Remedy executors(String component, int count) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_executors(Map.of(component, count));
        return new Remedy(options, "-e " + quoted(component + "=" + count));
    }

    static Remedy workers(int count) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(count);
        return new Remedy(options, "-n " + count);
    }

    static Remedy setting(String key, long value) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_topology_conf_overrides(Json.write(Map.of(key, value)));
        return new Remedy(options, "-t " + quoted(options.get_topology_conf_overrides()));
    }

    Bottleneck addTo(Bottleneck bottleneck, String topologyName) {
        String name = quoted(topologyName);
        bottleneck.set_rebalance(options);
        bottleneck.set_command(
                "storm rebalance " + (name.startsWith("-") ? arguments + " -- " + name : name + " " + arguments));
        return bottleneck;
    }

    private static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
