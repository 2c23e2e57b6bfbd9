package io.gale.trident.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.gale.config.Settings;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import io.gale.trident.progress.Ensemble;
import io.gale.trident.run.MasterSpout;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.StormTopology;

/** What Nimbus can tell of a Trident topology without deserializing any of it. */
public final class Claims {
    private static final String STORMS_BOLT = "org.apache.storm.trident.topology.TridentBoltExecutor";

    /** A serialized object starts with its class's name. */
    private static final int NAME_BYTES = 16 + STORMS_BOLT.length();

    private Claims() {}

    /**
     * Refuses a Trident topology that could not run.
     *
     * @throws IllegalArgumentException with the way out
     */
    public static void check(StormTopology topology, Map<String, Object> conf) {
        if (topology.get_bolts().values().stream().anyMatch(Claims::isStorms)) {
            throw new IllegalArgumentException(
                    "This Trident topology was built by Apache Storm's classes, which Gale cannot run. Submit the same jar with Gale's `storm jar`.");
        }
        if (!of(topology, conf).isEmpty()
                && !TaskLayout.of(topology, conf).components().containsKey(TaskLayout.ACKER)) {
            throw new IllegalArgumentException("Trident learns from the ackers that a batch is complete. Set "
                    + Config.TOPOLOGY_ACKER_EXECUTORS + " to 1 or more, or leave it unset.");
        }
    }

    /** The places in ZooKeeper where the topology keeps its streams' progress. No other may use them while it runs. */
    public static List<String> of(StormTopology topology, Map<String, Object> conf) {
        return topology.get_spouts().values().stream()
                .flatMap(spout ->
                        new Settings(Components.conf(spout.get_common())).texts(MasterSpout.STREAMS_SETTING).stream())
                .map(stream -> Ensemble.of(new Settings(conf)).placeOf(stream))
                .toList();
    }

    private static boolean isStorms(Bolt bolt) {
        if (!bolt.get_bolt_object().is_set_serialized_java()) {
            return false;
        }
        byte[] serialized = bolt.get_bolt_object().get_serialized_java();
        return new String(serialized, 0, Math.min(serialized.length, NAME_BYTES), ISO_8859_1).contains(STORMS_BOLT);
    }
}
