package io.gale.nimbus;

import io.gale.cluster.Shape;
import io.gale.cluster.Submission;
import io.gale.config.Settings;
import io.gale.text.Json;
import io.gale.topology.Components;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;

/** A topology and its settings, as they were submitted. Its spouts and bolts stay serialized. */
record Definition(StormTopology topology, Map<String, Object> conf) {
    /** Returns the topology with a shape's resource requests in its components' settings. */
    StormTopology topologyIn(Shape shape) {
        if (shape.resources().isEmpty()) {
            return topology;
        }
        StormTopology copy = topology.deepCopy();
        Components.of(copy).forEach((id, component) -> {
            Map<String, Object> settings = Components.conf(component);
            settings.putAll(shape.resources().getOrDefault(id, Map.of()));
            component.set_json_conf(Json.write(settings));
        });
        return copy;
    }

    /** Returns how long a kill or a rebalance waits if it is not told. */
    int defaultWaitSecs(Shape shape) {
        return new Settings(shape.applyTo(conf)).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS);
    }

    /** Where a leader finds definitions. */
    interface Source {
        /** Returns nothing while any of the topology's files is missing. Such a topology is broken. */
        Optional<Definition> of(Submission submission);
    }
}
